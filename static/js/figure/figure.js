// All that a reader can do to a figure: a slide's, or their own version's.
import { find } from "../page/markup.js";
import { offerButtons } from "./buttons.js";
import { showDetails } from "./details.js";
import { offerHandles } from "./handles.js";
import { holdBack } from "./hold.js";
import { linkWordsAndMarks } from "./lights.js";

/** @param {{ element: HTMLElement, form: HTMLElement, controls: Controls }} part */
export function offerFigure({ element, form, controls }) {
  const figure = find(element, ".panels");
  offerHandles(figure, form);
  offerButtons(figure, controls);
  showDetails(figure);
  linkWordsAndMarks(element, figure);
  holdBack(element, form);
}
