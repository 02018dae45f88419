// The wager as rows: a name, a condition and a pay for each outcome.

import { dialect } from "../analysis.js";
import { all, byId, el, fill, input, labelled, removeButton } from "../dom.js";
import { draft } from "../draft.js";
import { game, language } from "../language.js";
import { awaitsCondition, isBlankStep, newRow, outcomeLists, withStarters } from "../rows.js";
import { build, wordsFor } from "./builder.js";
import { codeBox, conditionField } from "./code.js";
import { adder, bound, keyField, nodes, reshape, strays, tools } from "./controls.js";
import { columnsEditor, paytablesEditor, refreshColumns, refreshPaytables } from "./paytables.js";
import { refreshPairs, stepsEditor } from "./steps.js";
import { namesOf, termField, termsEditor, topKeys } from "./terms.js";

/** @type {Options} By a table of the file, what it adds to an outcome. */
const EXTRAS = { jackpot: "Envy", step: "Stake and bonus", multiplier: "Multiplier" };

/** @param {Rows} rows */
export function drawRows(rows) {
  const wasOpen = all(byId("rows"), "details[open]").map(({ id }) => id);
  const isReplaced = (/** @type {string} */ key) =>
    key === game().stepsReplace && rows.steps.length && !rows[key];
  const main = game().terms.filter(({ name, rare }) => !rare && !isReplaced(name));
  const name = input({
    ...bound(rows, "name"),
    class: "title",
    "aria-label": "Wager name",
    placeholder: "Name this wager",
  });
  nodes.set(
    rows,
    fill(
      byId("rows"),
      el("div", { "data-notes": true }, name, strays(rows, topKeys())),
      main.length > 0 &&
        el(
          "div.fields.main",
          { "data-notes": true },
          main.map((field) => keyField(rows, field)),
        ),
      rows.unshown.length > 0 &&
        el(
          "p.hint.unshown",
          null,
          `The file text also has ${[...new Set(rows.unshown)].join(" and ")}, kept as written.`,
        ),
      stepsEditor(rows),
      paytablesEditor(rows),
      rows.parts.length ? rows.parts.map((part, n) => partEditor(rows, part, n)) : outcomesEditor(rows.rows),
      el("p.hint", { id: "order" }),
      termsEditor(rows, wasOpen),
    ),
  );
}

/** @param {Rows} rows What may change at any key: each field's value, its name on the server, and the hint. */
export function refreshRows(rows) {
  /** @type {(item: Stanza, path: string | null) => void} */
  const label = (item, path) => {
    const node = /** @type {HTMLElement} */ (nodes.get(item));
    node.dataset.field = path ?? "";
    for (const field of all(node, "[data-key]")) {
      if (field.closest(".row, .part, .define, .terms.own, .step, .pair-row, .paytable, #rows") !== node)
        continue;
      const key = String(field.dataset.key);
      field.dataset.field = path === null ? "" : [path, key].filter(Boolean).join("/");
      if (field instanceof HTMLInputElement && !field.readOnly && field.value !== (item[key] ?? ""))
        field.value = item[key];
    }
    if (item !== rows && !rows.parts.some((part) => part === item)) refreshColumns(item, path);
    refreshPairs(item, path);
  };
  label(rows, "");
  refreshPaytables(rows);
  for (const [n, part] of rows.parts.entries()) label(part, `part/${n}`);
  for (const each of rows.jackpots)
    label(each, ["jackpot", each.name.trim().toLowerCase()].filter(Boolean).join("/"));
  for (const each of rows.multipliers) label(each, "multiplier");
  const steps = rows.steps.filter((step) => !isBlankStep(step));
  for (const step of rows.steps) label(step, steps.includes(step) ? `step/${steps.indexOf(step)}` : null);
  for (const [n, list] of outcomeLists(rows).entries()) {
    let count = 0;
    for (const row of list) {
      const path = awaitsCondition(row) ? null : `${rows.parts.length ? `part/${n}/` : ""}outcome/${count++}`;
      label(row, path);
      nodes.get(row)?.classList.toggle("waiting", path === null);
      nodes
        .get(row)
        ?.querySelector("textarea")
        ?.setAttribute("placeholder", path === null ? "Type a condition" : "anything else");
    }
  }
  for (const row of rows.defines) {
    nodes
      .get(row)
      ?.querySelector("textarea")
      ?.setAttribute("data-field", `define/${row.name.trim().toLowerCase()}`);
  }
  byId("order").textContent = howRowsSettle(rows);
}

/** @param {Row} row */
const takesTheRest = (row) => !awaitsCondition(row) && !row.when.trim();

/** @param {Rows} rows */
function howRowsSettle(rows) {
  const [trial, unmatched] = [game().round, dialect.result?.staysUp ? "leaves the bet up" : "loses"];
  const hasBonus = outcomeLists(rows)
    .flat()
    .some(({ also }) => also === "true");
  const order =
    rows.combine?.toLowerCase() === "add"
      ? "Every row that matches pays."
      : `The first row that matches settles the bet${hasBonus ? ", and any bonus that matches is paid too" : ""}.`;
  if (outcomeLists(rows).flat().some(takesTheRest))
    return `${order} A row with no condition matches every ${trial}.`;
  return dialect.result ? `${order} A ${trial} that matches none ${unmatched}.` : order;
}

/** @param {Rows} rows @param {Part} part @param {number} n */
function partEditor(rows, part, n) {
  const remove = () =>
    reshape(() => {
      rows.parts.splice(n, 1);
      if (rows.parts.length < 2) rows.rows = rows.parts.pop()?.rows ?? [];
      return withStarters(rows);
    });
  const node = el(
    "section.part",
    { "aria-label": `Part ${n + 1}`, "data-notes": true },
    el(
      "div.fields",
      { "data-notes": true },
      labelled("Part", input({ ...bound(part, "name"), placeholder: `Part ${n + 1}` })),
      labelled("Share of the stake", input({ ...bound(part, "stake"), placeholder: "1/2" })),
      removeButton("Remove this part", remove),
      strays(part, ["name", "stake"]),
    ),
    outcomesEditor(part.rows),
  );
  nodes.set(part, node);
  return node;
}

/** @param {Row[]} list */
function outcomesEditor(list) {
  function add() {
    const [row, last] = [newRow(), list.at(-1)];
    list.splice(last && takesTheRest(last) ? -1 : list.length, 0, row);
    return row;
  }
  return [
    el(
      "ol.rows",
      null,
      list.map((row, n) => rowEditor(list, row, n)),
    ),
    adder("Add an outcome", add),
  ];
}

/** @param {Row[]} list @param {Row} row @param {number} n */
function rowEditor(list, row, n) {
  const words = language.keys.outcome.filter(({ withKey }) => !withKey);
  const terms = language.keys.outcome.filter(
    ({ name, withKey }) => withKey && (draft.rows?.[`${withKey}s`].length || row[name]),
  );
  /** @type {(title: string, fields: Field[], open: boolean) => Content} */
  const fold = (title, fields, open) =>
    fields.length > 0 &&
    el(
      "details.extras",
      { open },
      el("summary", null, title),
      el(
        "div.fields",
        null,
        fields.map((field) => termField(row, field)),
      ),
    );
  const takeRest = () => reshape(() => Object.assign(row, { takesRest: true }), ".pays");
  const byMenus = () =>
    build(row, ({ when, words, pays }) =>
      reshape(() => {
        // The builder changes only a name that it gave.
        const name = !row.name || row.name === wordsFor(row.when) ? words : row.name;
        return Object.assign(row, { when, pays, name });
      }, ".menus"),
    );
  const node = el(
    "li.row",
    { "aria-label": `Outcome ${n + 1}`, "data-notes": true },
    input({ ...bound(row, "name"), class: "name", "aria-label": "Name", placeholder: "Name this outcome" }),
    tools(list, row, "outcome"),
    conditionField("When", codeBox({ ...bound(row, "when"), "aria-label": "When" }), byMenus),
    columnsEditor(row, { name: "pays", label: "Pays", placeholder: "8 to 1" }),
    el(
      "p.hint.until",
      null,
      "This row counts once it has a condition. ",
      el("button.link", { onclick: takeRest }, "Or let it take anything else"),
    ),
    fold(
      [...new Set(terms.map(({ withKey = "" }) => EXTRAS[withKey]))].join(" · "),
      terms,
      terms.some(({ name }) => row[name]),
    ),
    fold("Rule in words", words, false),
    strays(row, ["name", "when", "pays", ...namesOf(language.keys.outcome)]),
  );
  nodes.set(row, node);
  return node;
}
