// Finds the pages that hold every word of a query, whatever its case or accents.

const CONTEXT = 60; // characters on each side of a find

/** Each character keeps its place, so that a find can be shown in the original. @param {string} text */
const folded = (text) =>
  text.replace(/[^ -@[-~]/g, (each) => each.normalize("NFD")[0].toLowerCase()[0]);

export class Index {
  #pages;

  /** @param {SearchRecord[]} records */
  constructor(records) {
    this.#pages = records.map(([address, title, place, text]) => ({
      address,
      title,
      place,
      text,
      head: folded(`${title} ${place}`),
      name: folded(title),
      body: folded(text),
    }));
  }

  /** Best first: words in a title count most, and then how often they start a word. @param {string} query */
  find(query) {
    const words = folded(query.normalize()).split(/\s+/).filter(Boolean);
    const found = this.#pages.flatMap(({ head, name, body, ...page }) => {
      if (!words.length || !words.every((word) => head.includes(word) || body.includes(word)))
        return [];
      /** @param {string} word */
      const weight = (word) =>
        10 * Number(name.includes(word)) + Math.min(` ${body}`.split(` ${word}`).length, 6);
      const score = words.reduce((sum, word) => sum + weight(word), 0);
      return { ...page, score, excerpt: excerpt(page.text, body, words) };
    });
    return found.sort((a, b) => b.score - a.score);
  }
}

/** What comes before the first find, the find, and what follows. @type {(text: string, body: string, words: string[]) => string[]} */
function excerpt(text, body, words) {
  const word = words.find((each) => body.includes(each)) ?? "";
  const atAStart = ` ${body}`.indexOf(` ${word}`);
  const at = atAStart < 0 ? body.indexOf(word) : atAStart;
  const end = at + word.length;
  const before =
    at > CONTEXT ? text.slice(at - CONTEXT, at).replace(/^\S*/, "…") : text.slice(0, at);
  const rest = text.slice(end, end + 2 * CONTEXT);
  return [
    before,
    text.slice(at, end),
    end + rest.length < text.length ? rest.replace(/\S*$/, "…") : rest,
  ];
}
