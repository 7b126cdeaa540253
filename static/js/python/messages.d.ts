// The messages between a page, its worker and Python. core/bridge.py has the same shapes.

/** Each control's name, with the spelling of its value. */
type State = Record<string, string>;
/** HTML by the name of its live region. */
type Frame = Record<string, string>;
/** Text by the name of its file or field. */
type Texts = Record<string, string>;

interface Problem {
  cause: string;
  remedy: string;
  file: string;
  line: number;
}

/** The rest of a bundle is Python's business. */
interface Bundle {
  python: string;
  sources: Texts;
}

/** One box of an exercise. `form` says what it takes, unless that is one real number. */
interface Blank {
  label: string;
  form: string;
}

interface Grade {
  verdict: "right" | "wrong" | "unread";
  note: string;
}

type LawsByStanding = Partial<Record<"holds" | "fails" | "unclaimed" | "untested", string[]>>;

type PythonRequest =
  | { kind: "render"; state: State }
  | { kind: "task"; state: State; task: string; run: number; until: number }
  | { kind: "practice"; seed: number; answers?: string[]; again?: boolean }
  | { kind: "workbench"; state: State; typed: Texts; edits: Texts };

type QuestionReply = { kind: "question"; seed: number; frame: Frame; asks: Blank[] };
type ProblemReply = { kind: "problem"; problem: Problem };

/** What Python may reply to each kind of request, if it meets no problem. */
interface Replies {
  render: { kind: "frame"; frame: Frame };
  task: { kind: "progress"; progress: { position: number; report: string | null; done: boolean } };
  practice: QuestionReply | { kind: "marks"; marks: Grade[] };
  workbench:
    | { kind: "trial"; defaults: Texts; frame: Frame; laws: LawsByStanding; printed: string }
    | { kind: "complaints"; defaults: Texts; complaints: Texts; printed: string }
    | { kind: "mistake"; mistake: Problem; printed: string };
}

type PythonReply = Replies[keyof Replies] | ProblemReply;
/** Never leaves the worker, which fetches the pack and asks again. */
type NeedsReply = { kind: "needs"; pack: string };

/** A request names its slide by a key, and brings the bundle on first use. */
type SlideRequest = PythonRequest & { slide: string; bundle?: Bundle };

/** `size` is in bytes as served. Only .bin files have an `unzipped` size. */
type RuntimeFiles = Record<string, { url: string; size: number; unzipped?: number }>;
/** The `modules` of each of the book's own packages, and the `packs` that it takes. */
type Packages = Record<string, { modules: string[]; packs: string[] }>;

type StartMessage = {
  kind: "start";
  runtime: RuntimeFiles;
  packages: Packages;
  cache: "default" | "reload";
};

type ToWorker = StartMessage | SlideRequest;
type FromWorker =
  | PythonReply
  | { kind: "loading"; percent: number }
  | { kind: "started" }
  | { kind: "undelivered"; url: string }
  | { kind: "crash" };
