// Sheets that few visits need. Once added they stay, so each styles only what is its own.
import { BOOKS_OWN } from "./navigation.js";

const added = new Map();

export function addStyles(name) {
  const add = (onload, onerror) => {
    const link = {
      rel: "stylesheet",
      href: new URL(`../../${name}`, import.meta.url),
      onload,
      onerror,
    };
    const sheet = Object.assign(document.createElement("link"), link);
    document.head.insertBefore(sheet, document.querySelector(BOOKS_OWN));
  };
  if (!added.has(name)) added.set(name, new Promise(add));
  return added.get(name);
}
