// The Node half of node.py.
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();

/** The next message, or null once there are no more. */
export const hear = async () => JSON.parse((await lines.next()).value ?? "null");
/** @param {unknown} message */
export const tell = (message) => process.stdout.write(`${JSON.stringify(message)}\n`);
/** @param {string} path */
export const importFile = (path) => import(pathToFileURL(path).href);
/** Keeps Python off the streams that carry our messages. */
export const ownStreams = { stdin: () => null, stdout: () => {} };
console.log = console.error;
