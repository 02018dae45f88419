// Reading and saving a user's file. It goes to the server as its bytes, so that any encoding will do.

import { el } from "./dom.js";
import { language } from "./language.js";
import { notify } from "./notices.js";

/** @typedef {{ content: string, name: string }} Upload */

/**
 * Resolves only if a file is chosen and can be read.
 * @param {string} accept
 * @returns {Promise<Upload>}
 */
export function pickFile(accept) {
  return new Promise((resolve) => {
    /** @param {{ target: { files: FileList } }} event */
    const onchange = async ({ target }) => {
      const file = await readFile(target.files[0]);
      if (file) resolve(file);
    };
    el("input", { type: "file", accept, onchange }).click();
  });
}

/** @param {File} file @returns {Promise<Upload | null>} */
export async function readFile(file) {
  const limit = language.file_bytes;
  if (file.size > limit)
    return refuse(file, `is larger than the limit of ${limit.toLocaleString("en")} bytes`);
  const buffer = await file.arrayBuffer().catch(() => null);
  if (!buffer?.byteLength) return refuse(file, "is empty, or cannot be read");
  const characters = Array.from(new Uint8Array(buffer), (byte) => String.fromCharCode(byte));
  return { content: btoa(characters.join("")), name: file.name };
}

/** @param {File} file @param {string} cause */
function refuse(file, cause) {
  notify(`${file.name} ${cause}. Is it the right file?`, "error");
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
