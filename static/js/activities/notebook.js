// The slide's notebook, with the reader's setting, numbers and code put into it.
import { find } from "../page/markup.js";
import { say } from "../page/words.js";

/** @typedef {{ state: State, typed: Texts, edits: Texts, python: string }} Work */
/** @typedef {{ metadata: { tags?: string[] }, source: string }} Cell */

/** Python reads a string as JSON writes it. @param {string} text */
const quoted = (text) => JSON.stringify(text);

/** @param {HTMLElement} root @param {() => Work} work */
export function offerNotebook(root, work) {
  const link = find(root, ".notebook", HTMLAnchorElement);
  const note = find(root, ".copied");
  link.addEventListener("click", async (event) => {
    event.preventDefault();
    note.textContent = "";
    try {
      const notebook = await (await fetch(link.href)).json();
      notebook.cells = withWork(notebook.cells, work());
      const file = new Blob([JSON.stringify(notebook, null, 1)], {
        type: "application/x-ipynb+json",
      });
      const download = decodeURIComponent(link.pathname.replace(/.*\//, ""));
      Object.assign(document.createElement("a"), {
        href: URL.createObjectURL(file),
        download,
      }).click();
    } catch {
      note.textContent = say("workbench.no-notebook");
    }
  });
}

/** @param {Cell[]} cells @param {Work} work */
function withWork(cells, { state, typed, edits, python }) {
  const { [python]: main, ...others } = edits;
  const own = [
    ...Object.entries(typed).map(
      ([key, text]) => `notebook.numbers[${quoted(key)}] = ${quoted(text)}`,
    ),
    ...Object.entries(others).map(([file, text]) => {
      const lines = text.split("\n").map((line) => `    ${quoted(`${line}\n`)}\n`);
      return `notebook.files[${quoted(file)}] = (\n${lines.join("")})`;
    }),
  ];
  const setting = Object.entries(state).map(
    ([name, text]) => `, ${name}=${String(Number(text)) === text ? text : quoted(text)}`,
  );
  return cells.flatMap((cell) => {
    const [tag] = cell.metadata.tags ?? [];
    if (tag === "show") {
      return { ...cell, source: cell.source.replace(/,.*\)/, () => `${setting.join("")})`) };
    }
    if (tag !== "slide") return cell;
    const before = own.map((source) => ({ ...cell, metadata: {}, source }));
    return [...before, { ...cell, source: main ?? cell.source }];
  });
}
