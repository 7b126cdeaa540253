// A reader's progress and edits, on their device, by the slide's ID. docs/activities.md has the format.
import { find } from "../page/markup.js";
import { ROOT } from "../page/navigation.js";
import { say } from "../page/words.js";

const VERSION = 1;
/** Changes that blocked or full storage has refused. They last for this visit. @type {Map<string, SavedWork>} */
const unsaved = new Map();

/** @param {string} id */
const keyOf = (id) => `companion ${ROOT} ${id}`;

/** @type {(id: string) => SavedWork} */
export function saved(id) {
  try {
    return { ...JSON.parse(localStorage.getItem(keyOf(id)) ?? "null"), ...unsaved.get(id) };
  } catch {
    return unsaved.get(id) ?? {};
  }
}

/**
 * Says whether the changes will outlast the visit.
 * @param {string} id @param {SavedWork} changes
 */
export function save(id, changes) {
  try {
    localStorage.setItem(keyOf(id), JSON.stringify({ version: VERSION, ...saved(id), ...changes }));
    unsaved.delete(id);
    return true;
  } catch {
    unsaved.set(id, { ...unsaved.get(id), ...changes });
    return false;
  }
}

/**
 * Saves what the reader has written in a `place`, and warns them there if it cannot.
 * @param {string} id @param {SavedWork} changes @param {HTMLElement} place
 */
export function keep(id, changes, place) {
  const warning = save(id, changes) ? "" : say("workbench.unkept");
  const notice = find(place, ".unkept");
  if (notice.textContent !== warning) notice.textContent = warning;
  if (warning) addEventListener("beforeunload", askBeforeLosingWork);
}

/** @param {BeforeUnloadEvent} event */
function askBeforeLosingWork(event) {
  const work = [...unsaved.values()].flatMap((each) => [
    each.typed,
    each.edits,
    each.attempt?.answers,
  ]);
  if (work.some((each) => Object.values(each ?? {}).some(Boolean))) event.preventDefault();
}

/**
 * A tab takes over what others save, and so never overwrites anything that it has not shown.
 * One that was asleep has missed their events.
 * @param {AbortSignal} signal @param {() => void} catchUp
 */
export function onSavedElsewhere(signal, catchUp) {
  for (const type of ["storage", "pageshow", "focus"]) addEventListener(type, catchUp, { signal });
}
