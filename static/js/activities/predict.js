// The reader commits to a guess, and the controls go to the setting that tests it.
import { data, find, findAll, findOptional } from "../page/markup.js";
import { save } from "./saved.js";

/** @param {Slide} slide */
export function offerGuesses({ element, controls }) {
  const guesses = findOptional(element, ".guesses");
  if (!guesses) return;
  const [choices, skip] = [find(guesses, ".choices"), find(guesses, ".skip")];
  const buttons = findAll(choices, "[data-guess]");
  for (const button of buttons) {
    button.addEventListener("click", () => {
      for (const each of buttons) each.setAttribute("aria-pressed", String(each === button));
      const reply = find(choices, `[data-reply="${data(button, "guess")}"]`, HTMLTemplateElement);
      find(guesses, ".feedback").replaceChildren(reply.content.cloneNode(true));
      skip.hidden = true;
      controls.goTo(JSON.parse(data(guesses, "tested")));
      save(data(element, "id"), { predicted: true });
    });
  }
  skip.addEventListener("click", () => {
    choices.hidden = !choices.hidden;
    skip.setAttribute("aria-expanded", String(!choices.hidden));
    [skip.textContent, skip.dataset.other] = [data(skip, "other"), skip.textContent];
  });
}
