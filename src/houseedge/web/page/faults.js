// Putting an error or a warning at the field that it is about.

import { all, el, fill } from "./dom.js";
import { draft } from "./draft.js";

let count = 0;

/** @param {Fault} fault Whether it is about a key of the wager's file. */
export const isInWager = ({ field }) => field !== undefined && !field.startsWith("--");

/** @param {Fault} fault One who sees rows is not told what to write in the file. */
export const messageOf = ({ message, inRows }) => (draft.rows && inRows) || message;

/** @param {HTMLElement} scope */
export function clearFaults(scope) {
  for (const note of all(scope, ".fault")) note.remove();
  for (const field of all(scope, "[aria-invalid]")) {
    field.removeAttribute("aria-invalid");
    field.removeAttribute("aria-errormessage");
  }
  for (const mark of all(scope, ".mirror mark")) mark.replaceWith(...mark.childNodes);
}

/** @param {HTMLElement} scope The field with this key or, failing that, the row or part that holds it. */
export function findField(scope, key = "") {
  const fields = all(scope, "[data-field]");
  for (const steps = key.split("/"); steps[0]; steps.pop()) {
    const found = fields.find((field) => field.dataset.field === steps.join("/"));
    if (found) return found;
  }
  return null;
}

/** @param {HTMLElement} field @param {Fault} fault */
export function showFault(field, { message, span }, tone = "error") {
  const note = el("p.fault", { id: `fault-${++count}`, "data-tone": tone }, message);
  field.closest("[data-notes]")?.append(note);
  field.closest("details")?.setAttribute("open", "");
  if (tone !== "error" || !field.matches("input, textarea, select")) return;
  field.setAttribute("aria-invalid", "true");
  field.setAttribute("aria-errormessage", note.id);
  const mirror = field.parentNode?.querySelector(":scope > .mirror");
  if (!mirror || !span) return;
  const characters = [...(mirror.textContent ?? "")];
  /** @param {number[]} ends */
  const piece = (...ends) => characters.slice(...ends).join("");
  fill(mirror, piece(0, span[0]), el("mark", null, piece(...span)), piece(span[1]));
}

/** @param {string} text @param {Fault} fault As it is shown in a box that holds the whole file. */
export const inFile = (text, fault) => ({
  message: fault.line ? `Line ${fault.line}: ${fault.message}` : fault.message,
  span: spanInFile(text, fault),
});

/**
 * Where a fault is in the file's text: its word, or else its line.
 * @param {string} text
 * @param {Fault} fault
 * @returns {[number, number] | null}
 */
export function spanInFile(text, { line, span }) {
  if (!line) return null;
  const lines = text.split("\n");
  const rest = lines.slice(line - 1).join("\n");
  const start = [...text].length - [...rest].length;
  const opening = rest.match(/^[^=\n]*=[ \t]*("""\n?|'''\n?|["'“”‘’])/);
  if (!span || !opening) return [start, start + [...(lines[line - 1] ?? "")].length];
  // Each character of the value as the file spells it. An escape is one; a joined line's end is none.
  const spelling = opening[1][0] === '"' ? /(?:\\[ \t]*\n\s*)*(?:\\u\w{4}|\\U\w{8}|\\.|.)/gsu : /./gsu;
  const spelt = rest.slice(opening[0].length).match(spelling) ?? [];
  /** @param {number} n */
  const at = (n) => start + [...(opening[0] + spelt.slice(0, n).join(""))].length;
  return [at(span[0]), at(span[1])];
}
