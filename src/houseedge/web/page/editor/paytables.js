// Pay tables as columns. A pay, an envy pay or a term of a jackpot has its first column under its
// own key, and the rest in a list, each blank if it is the same.

import { all, el, input, labelled, removeButton } from "../dom.js";
import { draft } from "../draft.js";
import { OTHERS_OF, outcomeLists } from "../rows.js";
import { bound, editRows, nodes, reshape } from "./controls.js";

/** @param {Rows} rows The names of the pay tables, if it has several. */
export function paytablesEditor(rows) {
  return (
    rows.paytables.length > 0 &&
    el(
      "div.paytables",
      { role: "group", "aria-label": "Pay tables", "data-notes": true, "data-field": "paytable" },
      el("span.eyebrow", null, "Pay tables"),
      rows.paytables.map((table, n) => {
        const node = el(
          "span.paytable",
          null,
          input({ ...bound(table, "name"), "aria-label": `Name of pay table ${n + 1}` }),
          removeButton(`Remove pay table ${n + 1}`, () => reshape(() => removePaytable(rows, n))),
        );
        nodes.set(table, node);
        return node;
      }),
    )
  );
}

/** @param {Stanza} item @param {Pick<Field, "name" | "label" | "placeholder">} field A key that may differ by pay table. */
export function columnsEditor(item, { name: key, label, placeholder }) {
  const look = key === "pays" ? "pays" : undefined;
  const first = input({ ...bound(item, key), class: look, placeholder });
  const others = padded(item, key).map((value, n) => {
    /** @param {{ target: HTMLInputElement }} event */
    const oninput = ({ target }) =>
      editRows(() => {
        item[OTHERS_OF[key]] = Object.assign(padded(item, key), { [n]: target.value });
      }, target);
    return input({ value, class: look, oninput });
  });
  const fields = [first, ...others].map((box) => labelled(label, box));
  if (!others.length) return fields;
  const heading = key !== "pays" && el("span", null, label);
  return el("div.columns", { "data-of": key, "data-label": label }, heading, fields);
}

/** @param {Rows} rows Each name's box is as wide as the name. */
export function refreshPaytables({ paytables }) {
  for (const table of paytables) nodes.get(table)?.style.setProperty("--letters", `${table.name.length}`);
}

/** @param {Stanza} item @param {string | null} path Each column's label follows its pay table's name. */
export function refreshColumns(item, path) {
  for (const columns of all(/** @type {HTMLElement} */ (nodes.get(item)), ".columns")) {
    const { of: key = "", label } = columns.dataset;
    for (const [n, box] of all(columns, "input").entries()) {
      const name = draft.rows?.paytables[n].name.trim() ?? "";
      box.setAttribute("aria-label", `${label} in ${name}`);
      box.previousElementSibling?.replaceChildren(name || "?");
      if (!n) continue;
      box.setAttribute("placeholder", item[key] ?? "");
      box.setAttribute("data-field", path ? `${path}/${key}/${name.toLowerCase()}` : "");
    }
  }
}

/** @type {(item: Stanza, key: string) => string[]} */
const padded = (item, key) =>
  (draft.rows?.paytables ?? []).slice(1).map((_, n) => item[OTHERS_OF[key]]?.[n] ?? "");

/** @param {Rows} rows */
export function addPaytable({ paytables }) {
  const free = () =>
    [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].find((letter) => paytables.every(({ name }) => name !== letter));
  do paytables.push({ name: free() ?? "" });
  while (paytables.length < 2);
  return paytables.at(-1);
}

/** @param {Rows} rows @param {number} n */
function removePaytable(rows, n) {
  for (const item of [...outcomeLists(rows).flat(), ...rows.jackpots]) {
    for (const [key, others] of Object.entries(OTHERS_OF).filter((keys) => keys.some((each) => item[each]))) {
      const first = item[key] ?? "";
      const cells = [first, ...padded(item, key).map((cell) => (n || cell.trim() ? cell : first))];
      cells.splice(n, 1);
      [item[key], ...item[others]] = cells;
    }
  }
  const [gone] = rows.paytables.splice(n, 1);
  if (gone.name === draft.table.paytable) delete draft.table.paytable;
  if (rows.paytables.length > 1) return rows.paytables[0];
  rows.paytables = [];
  for (const list of outcomeLists(rows))
    list.splice(0, list.length, ...list.filter((row) => row.pays?.trim().toLowerCase() !== "skip"));
  return rows;
}
