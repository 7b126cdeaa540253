// A reader's progress and edits, on their device, by the slide's ID. docs/teaching.md has the format.
import { ROOT } from "../page/navigation.js";

const VERSION = 1;
/** @type {Map<string, SavedWork>} */
const unsaved = new Map(); // for this visit, where storage is blocked or full

/** @param {string} id */
const keyOf = (id) => `companion ${ROOT} ${id}`;

/** @type {(id: string) => SavedWork} */
export function saved(id) {
  try {
    return unsaved.get(id) ?? JSON.parse(localStorage.getItem(keyOf(id)) ?? "null") ?? {};
  } catch {
    return {};
  }
}

/**
 * Says whether the changes will outlast the visit.
 * @param {string} id @param {SavedWork} changes
 */
export function save(id, changes) {
  const record = { version: VERSION, ...saved(id), ...changes };
  try {
    localStorage.setItem(keyOf(id), JSON.stringify(record));
    unsaved.delete(id);
    return true;
  } catch {
    unsaved.set(id, record);
    return false;
  }
}
