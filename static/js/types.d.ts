// Types for the page's scripts: those that several share, and those too long for a comment.

type Controls = import("./controls/controls.js").Controls;
type ControlValue = import("./controls/value.js").ControlValue;
type Engine = import("./python/engine.js").Engine;
type Frames = import("./page/frames.js").Frames;
type Pieces = import("./page/pieces.js").Pieces;
type Page = import("./page/page.js").Page;
type Slide = import("./page/slide.js").Slide;
type PhraseKey = keyof typeof import("./words.json");

// Markup

type Input = HTMLInputElement;
/** What carries a control's `name`. */
type NamedInput = Input | HTMLSelectElement;

type Lookup = [root: ParentNode, selector: string];
type Find = <T extends Element = HTMLElement>(
  ...lookup: [...Lookup, type?: new () => T]
) => NoInfer<T>;
type FindOptional = <T extends Element = HTMLElement>(
  ...lookup: [...Lookup, type?: new () => T]
) => NoInfer<T> | undefined;
type FindAll = <T extends Element = HTMLElement>(
  ...lookup: [...Lookup, type?: new () => T]
) => NoInfer<T>[];

interface Navigator {
  /** Only in Chromium. */
  connection?: { saveData: boolean };
}

// What the build writes

/** `heavy` says that it imports one of the book's further packages. If it is `precomputed`, it has only a key. */
interface SlideData {
  key: string;
  bundle: Bundle;
  heavy: boolean;
  precomputed?: true;
}

/**
 * `grid` lists each control's values. Settings are numbered through them, with the last control
 * the fastest, and `order` has those numbers in the order of the file's frames.
 * If the rest are in pieces, each of those has `perPiece`. A `draft` makes them on request.
 */
interface FramesIndex {
  perPiece?: number;
  draft?: string;
  grid: Record<string, string[]>;
  order: number[];
}

type SearchRecord = [address: string, title: string, place: string, text: string];

/** The pages to keep offline along with a page, and the hashes of the files that it needs. */
interface NeedsFile {
  pages: string[];
  files: Record<string, string>;
}

// Asking Python

type EngineStatus = "idle" | "loading" | "running" | "failed";
type Phase = "downloading" | "starting" | "computing";

/** "lost" says that Python has gone, and will not reply. */
type ReplyTo<Kind extends keyof Replies> = Replies[Kind] | ProblemReply | { kind: "lost" };
type Asking<Kind extends keyof Replies> = [
  request: PythonRequest & { kind: Kind },
  onReply: (reply: ReplyTo<Kind>) => void,
];
type Ask = <Kind extends keyof Replies>(topic: string, ...asking: Asking<Kind>) => void;
type AskAbout = <Kind extends keyof Replies>(
  topic: string,
  slide: SlideData,
  ...asking: Asking<Kind>
) => void;

interface Pending {
  slide: SlideData;
  request: PythonRequest;
  onReply(reply: ReplyTo<keyof Replies>): void;
  phase?: Phase;
}

// Pages and controls

/** A slide or a workbench: it has controls, which move with others of the same name. */
interface Part {
  form: HTMLElement;
  controls: Controls;
  moved(event: Event): void;
  update(): void;
}

interface NavigationHooks {
  clicked(): void;
  /** Returns the query, if the address has not caught up with it. */
  leaving(): string;
  arrived(): void;
  stayed(): void;
  set(query: string): void;
}

/** `state` has the controls that the task takes, and `position` counts its reports. */
interface TaskRun {
  number: number;
  state: State;
  position: number;
  report: string;
  done: boolean;
}

/** From a start to a stop. Its pace counts from when it `began` to give new reports. */
interface TaskStretch {
  from: number;
  goal: number;
  perMs: number;
  began: number;
  shownAt: number;
}

type Point = { x: number; y: number };
/** The value that a slider should take when the pointer is at a point of its panel. */
type Gesture = { follow(pointer: Point): void; undo(): void };

// Saved work. docs/activities.md has the format.

type SavedEdits = Record<string, { text: string; original?: string }>;

/** An exercise that is not yet solved. It no longer `counts` once its solution has been opened. */
interface Attempt {
  seed: number;
  question: string;
  answers: string[];
  checked: boolean;
  counts: boolean;
}

interface SavedWork {
  predicted?: boolean;
  solved?: number;
  seed?: number;
  typed?: Texts;
  edits?: SavedEdits;
  attempt?: Attempt;
  replaced?: { before: Texts; after: Texts };
  discarded?: SavedEdits;
}
