// Pay tables as columns. A row has its first pay in `pays`, and the rest in `others`, blank if the same.

import { el, input, labelled, removeButton } from "../dom.js";
import { draft } from "../draft.js";
import { outcomeLists } from "../rows.js";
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

/** @param {Row} row */
export function paysEditor(row) {
  const first = input({ ...bound(row, "pays"), class: "pays", placeholder: "8 to 1" });
  const others = (draft.rows?.paytables ?? []).slice(1).map((_, n) => {
    /** @param {{ target: HTMLInputElement }} event */
    const oninput = ({ target }) =>
      editRows(() => {
        row.others = Object.assign(padded(row), { [n]: target.value });
      }, target);
    return input({ value: row.others?.[n] ?? "", class: "pays", oninput });
  });
  const fields = [first, ...others].map((box) => labelled("Pays", box));
  return others.length ? el("div.columns", null, fields) : fields;
}

/** @param {Rows} rows Each name's box is as wide as the name. */
export function refreshPaytables({ paytables }) {
  for (const table of paytables) nodes.get(table)?.style.setProperty("--letters", `${table.name.length}`);
}

/** @param {Row} row @param {string | null} path Each column's label follows its pay table's name. */
export function refreshPays(row, path) {
  const boxes = nodes.get(row)?.querySelectorAll(".columns input") ?? [];
  for (const [n, box] of [...boxes].entries()) {
    const name = draft.rows?.paytables[n].name.trim() ?? "";
    box.setAttribute("aria-label", `Pays in ${name}`);
    box.previousElementSibling?.replaceChildren(name || "?");
    if (!n) continue;
    box.setAttribute("placeholder", row.pays ?? "");
    box.setAttribute("data-field", path ? `${path}/pays/${name.toLowerCase()}` : "");
  }
}

/** @param {Row} row */
const padded = (row) => (draft.rows?.paytables ?? []).slice(1).map((_, n) => row.others?.[n] ?? "");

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
  for (const row of outcomeLists(rows).flat()) {
    const pays = [row.pays ?? "", ...padded(row).map((pay) => (n || pay.trim() ? pay : (row.pays ?? "")))];
    pays.splice(n, 1);
    [row.pays, ...row.others] = pays;
  }
  const [gone] = rows.paytables.splice(n, 1);
  if (gone.name === draft.table.paytable) delete draft.table.paytable;
  if (rows.paytables.length > 1) return rows.paytables[0];
  rows.paytables = [];
  for (const list of outcomeLists(rows))
    list.splice(0, list.length, ...list.filter((row) => row.pays?.trim().toLowerCase() !== "skip"));
  return rows;
}
