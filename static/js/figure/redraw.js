// Replaces only the marks and labels whose markup changed. Most of a figure holds still, and
// parsing all of it again would take a third of the frame.

// Splitting by this leaves the panels' frames at even places and their layers at odd ones.
const layerTag = /<\/?g>/;
/** @param {string} layer */
const lines = (layer) => (layer ? layer.split("\n") : []);

/**
 * Returns false, having done nothing, if the panels themselves have changed.
 * @type {(figure: Element, oldMarkup: string, newMarkup: string) => boolean}
 */
export function redraw(figure, oldMarkup, newMarkup) {
  const [before, after] = [oldMarkup.split(layerTag), newMarkup.split(layerTag)];
  if (before.length !== after.length) return false;
  if (after.some((piece, index) => index % 2 === 0 && piece !== before[index])) return false;
  figure.querySelectorAll("g").forEach((layer, index) => {
    const [was, is] = [before[2 * index + 1], after[2 * index + 1]];
    if (was !== is) redrawLayer(layer, lines(was), lines(is));
  });
  return true;
}

/** @type {(layer: Element, before: string[], after: string[]) => void} */
function redrawLayer(layer, before, after) {
  const elements = [...layer.children];
  const unlike = [...after.keys()].filter((i) => !adjust(elements[i], before[i], after[i]));
  const parsed = document.createElementNS(layer.namespaceURI, "g");
  if (unlike.length) parsed.innerHTML = unlike.map((index) => after[index]).join("");
  [...parsed.children].forEach((made, order) => {
    const old = elements[unlike[order]];
    if (old) old.replaceWith(made);
    else layer.append(made);
  });
  for (const extra of elements.slice(after.length)) extra.remove();
}

/**
 * Edits an element in place, unless its tag or the names of its attributes differ.
 * @type {(element: Element | undefined, oldLine: string, newLine: string) => boolean}
 */
function adjust(element, oldLine, newLine) {
  if (oldLine === newLine) return true;
  if (!element || /&|<tspan/.test(oldLine + newLine)) return false;
  // Names stand at even places and values at odd ones; the last piece ends the element.
  const [was, is] = [oldLine.split('"'), newLine.split('"')];
  const last = is.length - 1;
  if (was.length !== is.length) return false;
  for (let i = 0; i < last; i += 2) if (was[i] !== is[i]) return false;
  for (let i = 1; i < last; i += 2) {
    if (was[i] !== is[i])
      element.setAttribute(is[i - 1].slice(is[i - 1].lastIndexOf(" ") + 1, -1), is[i]);
  }
  if (was[last] !== is[last]) element.textContent = is[last].slice(1, is[last].indexOf("<"));
  return true;
}
