// The wager's card: its rows or its file text, with each fault shown in whichever is open.

import { analysis, failed } from "../analysis.js";
import { all, byId, el, fill, iconButton, isComposing, keepingFocus, whenChanged } from "../dom.js";
import { draft, edit, endBurst, onChange, step, steps } from "../draft.js";
import { clearFaults, findField, inFile, isInWager, messageOf, showFault, spanInFile } from "../faults.js";
import { showAs } from "../opening.js";
import { confirmWording, outdatedWordings } from "../wordings.js";
import { codeBox } from "./code.js";
import { nodes, reshaped } from "./controls.js";
import { drawRows, refreshRows } from "./rows.js";

const textBox = () => /** @type {HTMLTextAreaElement} */ (byId("text").querySelector("textarea"));

export function startEditor() {
  byId("as-text").addEventListener("click", () => showAs(true));
  byId("as-rows").addEventListener("click", () => showAs(false));
  // Typing changes the draft in place, so the field that is typed in is never made anew.
  const redraw = whenChanged((/** @type {unknown[]} */ ..._causes) => keepingFocus(byId("wager"), draw));
  const refocus = whenChanged(focus);
  const remark = whenChanged((/** @type {unknown[]} */ ..._causes) => mark());
  onChange(() => {
    const shape = [draft, reshaped, draft.rows && draft.game];
    byId("game").textContent = `${draft.game} wager`;
    redraw(...shape);
    refocus(reshaped);
    if (draft.rows) refreshRows(draft.rows);
    remark(
      ...shape,
      failed()?.fault,
      analysis.isCurrent && analysis.result,
      JSON.stringify(outdatedWordings()),
    );
  });
  startUndo();
}

/** Undo and Redo, as buttons and as keys. One history covers the wager, its table and every form. */
function startUndo() {
  const undo = iconButton("undo", "Undo", () => step("undo"));
  const redo = iconButton("redo", "Redo", () => step("redo"));
  fill(byId("steps"), undo, redo);
  onChange(() => {
    undo.toggleAttribute("disabled", !steps().undo.length);
    redo.toggleAttribute("disabled", !steps().redo.length);
  });
  addEventListener("focusout", endBurst);
  addEventListener("keydown", (event) => {
    const key = event.key?.toLowerCase();
    const isStep = key === "z" ? event.ctrlKey || event.metaKey : key === "y" && event.ctrlKey;
    if (!isStep || event.altKey || isComposing(event) || document.querySelector("dialog")) return;
    event.preventDefault();
    step(key === "y" || event.shiftKey ? "redo" : "undo");
  });
}

/** @param {Fault} fault Gets the cursor, in the file text if the rows have no field for it. */
export async function goTo(fault) {
  if (draft.rows && fault.field && !findField(byId("rows"), fault.field)) await showAs(true);
  const field = draft.rows ? (findField(byId("rows"), fault.field) ?? byId("rows")) : textBox();
  const control = field.matches("input, textarea, select") ? field : all(field, "[data-key=pays], input")[0];
  control.focus();
  if (!(control instanceof HTMLTextAreaElement)) return;
  const [start] = (draft.rows ? fault.span : spanInFile(draft.text, fault)) ?? [0];
  const at = [...control.value].slice(0, start).join("").length;
  control.setSelectionRange(at, at);
}

function draw() {
  const { rows, text } = draft;
  byId("as-text").setAttribute("aria-pressed", String(!rows));
  byId("as-rows").setAttribute("aria-pressed", String(Boolean(rows)));
  [byId("text").hidden, byId("rows").hidden] = [Boolean(rows), !rows];
  /** @param {{ target: HTMLTextAreaElement }} event */
  const oninput = ({ target }) => edit(() => Object.assign(draft, { id: "", text: target.value }), target);
  fill(byId("text"), !rows && codeBox({ value: text, "aria-label": "File text", oninput }, { isFile: true }));
  if (rows) drawRows(rows);
  else fill(byId("rows"));
}

/** @param {typeof reshaped} last */
function focus({ item, selector }) {
  if (!selector) return;
  const node = (item && nodes.get(item)) ?? byId("rows");
  (all(node, `${selector}:enabled`)[0] ?? all(node, "input, textarea")[0]).focus();
}

function mark() {
  clearFaults(byId("wager"));
  const fault = failed()?.fault;
  if (fault) markOne(fault, "error");
  for (const warning of analysis.isCurrent ? analysis.result.warnings : []) markOne(warning, "warning");
  for (const wording of outdatedWordings()) markWording(wording);
}

/** @param {Wording & Fault} wording The notice goes outside any fold, so that it is seen but opens nothing. */
function markWording(wording) {
  const field = draft.rows ? findField(byId("rows"), wording.field) : textBox();
  const fold = field?.closest("details");
  const reveal = () => {
    fold?.setAttribute("open", "");
    goTo(wording);
  };
  const note = el(
    "p.fault.wording",
    { "data-tone": "warning" },
    el("span", null, draft.rows ? wording.message : inFile(draft.text, wording).message),
    el("button.link", { onclick: reveal }, "Edit it"),
    el("button.link", { onclick: () => confirmWording(wording) }, "Still true"),
  );
  (fold ?? field)?.closest("[data-notes]")?.append(note);
}

/** @param {Fault} fault @param {string} tone */
function markOne(fault, tone) {
  if (!isInWager(fault)) return;
  const field = findField(byId("rows"), fault.field);
  if (!draft.rows) showFault(textBox(), inFile(draft.text, fault), tone);
  else if (field) showFault(field, { ...fault, message: messageOf(fault) }, tone);
  else byId("order").after(el("p.fault", { "data-tone": tone }, messageOf(fault)));
}
