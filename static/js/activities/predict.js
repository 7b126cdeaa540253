// The reader commits to a guess, and the controls go to the setting that tests it.
import { save } from "./saved.js";

export function offerGuesses({ element, controls }) {
  const guesses = element.querySelector(".guesses");
  if (!guesses) return;
  const [choices, feedback, skip] = guesses.children;
  const buttons = [...choices.querySelectorAll("button")];
  for (const button of buttons) {
    button.addEventListener("click", () => {
      for (const each of buttons) each.setAttribute("aria-pressed", each === button);
      feedback.replaceChildren(button.nextElementSibling.content.cloneNode(true));
      skip.hidden = true;
      controls.goTo(JSON.parse(guesses.dataset.tested));
      save(element.dataset.id, { predicted: true });
    });
  }
  skip.addEventListener("click", () => {
    choices.hidden = !choices.hidden;
    skip.setAttribute("aria-expanded", !choices.hidden);
    [skip.textContent, skip.dataset.other] = [skip.dataset.other, skip.textContent];
  });
}
