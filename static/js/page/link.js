// The state in the query string, both ways.
import { findOptional } from "./markup.js";
import { say } from "./words.js";

// Added by newsletters and social sites, not by whoever shared the link.
const tracking = /^(utm_.*|fbclid|gclid|msclkid|mc_[ce]id)$/;
const MOST_COMPLAINTS = 3;

/** @param {string} text */
const brief = (text) => (text.length > 24 ? `${text.slice(0, 24)}…` : text);

/**
 * Calls `set(name, value)` for what it can, and returns a sentence about anything else.
 * @type {(query: string, names: string[], shown: State, set: (name: string, value: string) => boolean) => string}
 */
export function readLink(query, names, shown, set) {
  const complaints = [];
  for (const [key, value] of new URLSearchParams(query)) {
    const name =
      names.find((known) => known === key) ??
      names.find((known) => known.toLowerCase() === key.toLowerCase());
    if (name === undefined) {
      if (!tracking.test(key)) complaints.push(say("link.unknown", { name: brief(key) }));
    } else if (!set(name, value)) {
      const instead = shown[name] || say("link.none");
      complaints.push(say("link.refused", { name, value: brief(value), shown: instead }));
    }
  }
  return complaints.slice(0, MOST_COMPLAINTS).join(" ");
}

/**
 * Names every control, so that the link keeps its meaning if a default changes.
 * @param {State} state
 */
export const queryOf = (state) => `?${new URLSearchParams(state)}`.replaceAll("%2C", ",");

/** @param {State} state */
export function writeLink(state) {
  history.replaceState(history.state, "", queryOf(state) + location.hash);
  linkToWholeSlide();
}

/** From an embed, at the setting that it shows. */
export function linkToWholeSlide() {
  const whole = findOptional(document, ".whole-slide", HTMLAnchorElement);
  if (whole) whole.search = location.search;
}
