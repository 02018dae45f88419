// A field of rows that each put an amount on a wager. Its value has a line of "id=amount" for each.

import { all, el, fill, icon, input, removeButton, select } from "./dom.js";
import { ticked } from "./options.js";

/**
 * @param {Field} field Its choices are the wagers.
 * @param {() => string} value
 * @param {(value: string, typedIn?: EventTarget) => void} set
 */
export function amountsField({ name, label, choices = [] }, value, set) {
  const node = el("div.field.amounts", { role: "group", "aria-label": label, "data-field": `--${name}` });
  const rows = () => ticked(value()).map((line) => /** @type {Choice} */ (line.split(/=(.*)/, 2)));
  /** @type {(change: (rows: Choice[]) => unknown, typedIn?: EventTarget) => void} */
  function edit(change, typedIn) {
    const edited = rows();
    change(edited);
    set(edited.map((row) => row.join("=")).join("\n"), typedIn);
  }

  /** @param {(rows: Choice[]) => unknown} change The last menu then gets the focus. */
  function reshape(change) {
    edit(change);
    draw();
    // The form is drawn anew if another of its fields lists these wagers.
    const now = all(document, `[data-field="--${name}"]`)[0];
    (all(now, "select").at(-1) ?? all(now, "button")[0]).focus();
  }

  /** @param {Choice} row @param {number} n */
  function rowEditor([id, amount], n) {
    /** @type {(cell: number) => (event: { target: HTMLInputElement }) => void} */
    const setting =
      (cell) =>
      ({ target }) =>
        edit((edited) => edited[n].splice(cell, 1, target.value), target);
    return el(
      "div",
      null,
      select(choices, id, { "aria-label": `Wager ${n + 1}`, onchange: setting(0) }),
      input({ value: amount, "aria-label": `Amount ${n + 1}`, placeholder: "amount", oninput: setting(1) }),
      removeButton(`Remove bet ${n + 1}`, () => reshape((edited) => edited.splice(n, 1))),
    );
  }

  function add() {
    const [unused] = choices.find(([id]) => rows().every((row) => row[0] !== id)) ?? choices[0];
    reshape((edited) => edited.push([unused, "100"]));
  }

  const adder = el("button.add", { type: "button", onclick: add }, icon("plus"), "Add a bet");
  const draw = () => fill(node, el("span", null, label), rows().map(rowEditor), adder);
  return draw();
}
