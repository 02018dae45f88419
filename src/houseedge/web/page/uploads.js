// Reading and saving a user's file. It goes to the server as its bytes, so that any encoding will do.

import { el } from "./dom.js";
import { language } from "./language.js";
import { notify } from "./notices.js";

/** @typedef {{ content: string, name: string }} Upload */

const HELD = "held:"; // starts a private file's token, as no text in base 64 can
/** @type {Map<string, string>} Private files by their tokens, which are all that the draft has of them. */
const held = new Map();

/** @param {string} value A file's bytes or its token. A private file is gone after a reload. */
export const contentOf = (value) => (value.startsWith(HELD) ? (held.get(value) ?? "") : value);

/** @param {string} accept Like `pickFile`, for a file that must reach no link and no storage. */
export async function pickPrivateFile(accept) {
  const [{ content, name }, token] = [await pickFile(accept, language.log_bytes), `${HELD}${Math.random()}`];
  held.set(token, content);
  return { content: token, name };
}

/**
 * Resolves only if a file is chosen and can be read.
 * @param {string} accept
 * @returns {Promise<Upload>}
 */
export function pickFile(accept, limit = language.file_bytes) {
  return new Promise((resolve) => {
    /** @param {{ target: { files: FileList } }} event */
    const onchange = async ({ target }) => {
      const file = await readFile(target.files[0], limit);
      if (file) resolve(file);
    };
    el("input", { type: "file", accept, onchange }).click();
  });
}

/** @param {File} file @returns {Promise<Upload | null>} */
export async function readFile(file, limit = language.file_bytes) {
  if (file.size > limit)
    return refuse(
      file,
      `is larger than the limit of ${limit.toLocaleString("en")} bytes`,
      "Is it the right file? The command line takes longer logs.",
    );
  const buffer = await file.arrayBuffer().catch(() => null);
  if (!buffer?.byteLength) return refuse(file, "is empty, or cannot be read");
  const characters = Array.from(new Uint8Array(buffer), (byte) => String.fromCharCode(byte));
  return { content: btoa(characters.join("")), name: file.name };
}

/** @param {File} file @param {string} cause */
function refuse(file, cause, advice = "Is it the right file?") {
  notify(`${file.name} ${cause}. ${advice}`, "error");
  return null;
}

/** @param {string} title @param {string} ending */
export function fileName(title, ending) {
  const plain = title.replace(/[^\p{L}\p{N}_-]+/gu, " ");
  return (plain.trim().slice(0, 60) || "wager") + ending;
}

/** @param {BlobPart[]} pieces @param {string} name */
export function save(pieces, name) {
  const href = URL.createObjectURL(new Blob(pieces, { type: "application/octet-stream" }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
