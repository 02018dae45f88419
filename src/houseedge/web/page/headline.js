// The edge, and the table that it is for. Whenever the screen has moved on, the last good figure
// stays and says that it is out of date.

import { analysis, dialect, failed } from "./analysis.js";
import { byId, el, fill, whenChanged } from "./dom.js";
import { draft, edit, onChange } from "./draft.js";
import { goTo } from "./editor/wager.js";
import { findField, isInWager, messageOf } from "./faults.js";
import { Form } from "./form.js";
import { tableFields, tableInWords } from "./options.js";
import { isWaiting } from "./rows.js";

/** @typedef {{ name: string, edge: string, tone: string, meaning: string, facts: string[][] }} Headline */

let shown = "";
let before = ""; // the edge when the user last moved to a control

export function startHeadline() {
  byId("headline").append(analysis.progress);
  const settle = () => {
    before = shown;
  };
  for (const event of ["focusin", "pointerdown"]) addEventListener(event, settle);
  const [drawFigures, drawStatus] = [whenChanged(figures), whenChanged(status)];
  onChange(() => {
    drawFigures(analysis.result);
    drawStatus(failed()?.fault, isWaiting(draft.rows));
    document.body.classList.toggle("stale", !analysis.isCurrent);
    fill(byId("badge"), analysis.result && !analysis.isCurrent && "Out of date");
    document.title = `${(analysis.isCurrent ? analysis.result.name : (draft.rows?.name ?? analysis.result?.name)) || "Wager"} · houseedge`;
  });
}

/** The table's controls, and a line in the headline whenever the table is not the standard one. */
export function startTable() {
  const form = new Form(byId("table"), () => draft.table, "", null, "Bet, chip and more about the table");
  const reset = () => edit(() => Object.assign(draft, { table: {} }));
  const name = whenChanged((/** @type {string} */ words) => {
    const button = el("button", { onclick: reset }, "Reset the table");
    fill(byId("setting"), words && [el("span", { title: words }, words), button]);
  });
  onChange(() => {
    form.update(tableFields().map(withAllowedChoices), analysis.fault);
    name(tableInWords());
  });
}

/** @param {Field} field */
function withAllowedChoices(field) {
  /** @type {string[] | undefined} */
  const allowed = dialect.result?.choices[field.name];
  return allowed ? { ...field, choices: field.choices?.filter(([value]) => allowed.includes(value)) } : field;
}

/** @param {Headline | null} result */
function figures(result) {
  const { edge = "", tone = "", meaning = "", facts = [] } = result ?? {};
  if (!edge) before = "";
  if (edge !== shown) byId("was").textContent = before && before !== edge ? `was ${before}` : "";
  shown = edge;
  byId("edge").textContent = edge || "–";
  byId("headline").dataset.tone = tone;
  byId("meaning").textContent = meaning;
  fill(
    byId("facts"),
    facts.map(([name, figure]) => el("div", null, el("dt", null, name), el("dd", null, figure))),
  );
}

/** @param {Fault | null | undefined} fault @param {boolean} empty */
function status(fault, empty) {
  /** @type {(text: string, label: string, onclick: () => unknown) => unknown} */
  const say = (text, label, onclick) =>
    fill(byId("status"), el("span", null, text), label && el("button", { onclick }, label));
  if (!fault) fill(byId("status"), empty && "Say when the wager wins, and its edge appears here.");
  else if (fault.field === undefined) say(messageOf(fault), "Try again", () => failed()?.retry());
  else if (isInWager(fault)) say("The wager has an error.", "Show me", () => goTo(fault));
  else {
    const field = () => findField(byId("table"), fault.field);
    say(field() ? "The table has an error." : fault.message, field() ? "Show me" : "", () =>
      field()?.focus(),
    );
  }
}
