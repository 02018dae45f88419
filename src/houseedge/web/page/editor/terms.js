// What most wagers leave alone: a fee, the game's own terms, jackpots, multipliers, named conditions and parts.

import { el, input } from "../dom.js";
import { game, gameChoices, isGame, language } from "../language.js";
import { newRow, OTHERS_OF } from "../rows.js";
import { codeBox } from "./code.js";
import { adder, bound, keyField, nodes, remover, strays } from "./controls.js";
import { addPaytable, columnsEditor } from "./paytables.js";
import { addStep, pairsEditor } from "./steps.js";

/** @param {Field[]} fields */
export const namesOf = (fields) => fields.map(({ name }) => name);

/** @param {Stanza} item @param {Field} field One that may differ by pay table has a column for each. */
export const termField = (item, field) => (field.name in OTHERS_OF ? columnsEditor : keyField)(item, field);

/** The keys that the top of this game's file may have. */
export const topKeys = () => ["name", "game", ...namesOf([...language.keys.words, ...game().terms])];

/**
 * A key that is wrong for the game, or a game that is unknown, needs a field to be mended in.
 * @param {Rows} rows
 * @returns {Field[]}
 */
function termFields(rows) {
  const all = [...game().terms, ...Object.values(language.games).flatMap(({ terms }) => terms)];
  const others = all.filter(
    ({ name }, n) => rows[name] && n >= game().terms.length && namesOf(all).indexOf(name) === n,
  );
  const fields = [...game().terms.filter(({ rare }) => rare), ...others];
  if (isGame(rows.game.trim().toLowerCase())) return fields;
  return [{ name: "game", label: "Game", kind: "menu", choices: gameChoices() }, ...fields];
}

/** @param {Rows} rows @param {string[]} wasOpen The ids of the folds that were open. */
export function termsEditor(rows, wasOpen) {
  /** @param {Field} field */
  const control = (field) => keyField(rows, field);
  const defines =
    rows.defines.length > 0 &&
    el(
      "section.terms",
      null,
      el("h3.eyebrow", null, "Names to use in conditions"),
      rows.defines.map((row) => defineEditor(rows, row)),
    );
  return [
    defines,
    rows.jackpots.map((jackpot) => jackpotEditor(rows, jackpot)),
    rows.multipliers.map((multiplier) => multiplierEditor(rows, multiplier)),
    el(
      "div.about",
      { "data-notes": true },
      el(
        "details.terms",
        { id: "words", open: wasOpen.includes("words") },
        el("summary", null, "Description and source"),
        el("div.fields.whole", null, language.keys.words.map(control)),
      ),
    ),
    el(
      "details.terms",
      { id: "terms", open: language.keys.terms.some(({ name }) => rows[name]) || wasOpen.includes("terms") },
      el("summary", null, "Fee, pay tables, jackpot and more"),
      el("div.fields", { "data-notes": true }, termFields(rows).map(control)),
      adder("Add a pay table", () => addPaytable(rows)),
      adder(rows.jackpots.length ? "Add a meter" : "Add a jackpot", () => addJackpot(rows)),
      !rows.multipliers.length && adder("Add random multipliers", () => addMultiplier(rows)),
      game().stepsReplace && !rows.steps.length && adder("Deal in steps", () => addStep(rows)),
      adder("Name a condition", () => addDefine(rows)),
      adder(rows.parts.length ? "Add a part" : "Split the stake into parts", () => addPart(rows)),
    ),
  ];
}

/** @param {Rows} rows @param {Stanza} jackpot */
function jackpotEditor(rows, jackpot) {
  const node = el(
    "section.terms.own.jackpot",
    { "aria-label": "Jackpot", "data-notes": true },
    el("h3.eyebrow", null, "Jackpot", remover("Remove this jackpot", rows.jackpots, jackpot)),
    el(
      "div.fields",
      { "data-notes": true },
      (rows.jackpots.length > 1 || jackpot.name) &&
        keyField(jackpot, { name: "name", label: "Meter’s name", kind: "text", placeholder: "jackpot" }),
      language.keys.jackpot.map((field) => termField(jackpot, field)),
      strays(jackpot, namesOf(language.keys.jackpot)),
    ),
    el(
      "p.hint",
      null,
      "A row can pay a share of a meter, as in “100% of jackpot”, or money, as in “$1,500”.",
    ),
  );
  nodes.set(jackpot, node);
  return node;
}

/** @param {Rows} rows */
function addJackpot({ jackpots }) {
  jackpots.push(jackpots.length ? { name: `meter${jackpots.length + 1}` } : { name: "", bet: "1" });
  return jackpots.at(-1);
}

/** @param {Rows} rows @param {Stanza} multiplier */
function multiplierEditor(rows, multiplier) {
  const remove = remover("Remove the multipliers", rows.multipliers, multiplier);
  const node = el(
    "section.terms.own",
    { "aria-label": "Random multipliers", "data-notes": true },
    el("h3.eyebrow", null, "Random multipliers", remove),
    el(
      "div.fields",
      { "data-notes": true },
      keyField(multiplier, {
        name: "among",
        label: "Cards or numbers that can be struck",
        kind: "text",
        placeholder: "52",
      }),
      strays(multiplier, ["among"]),
    ),
    el(
      "div.weights",
      null,
      ["struck", "times"].map((key) => pairsEditor(multiplier, key, true)),
    ),
    el("p.hint", null, "Under an outcome, “Multiplier” says which cards or numbers multiply its win."),
  );
  nodes.set(multiplier, node);
  return node;
}

/** @param {Rows} rows */
function addMultiplier({ multipliers }) {
  multipliers.push({
    name: "",
    among: "",
    struck: [{ name: "1", value: "1" }],
    times: [{ name: "2", value: "1" }],
  });
  return multipliers[0];
}

/** @param {Rows} rows @param {Row} row */
function defineEditor(rows, row) {
  const node = el(
    "div.define",
    { "data-notes": true },
    input({ ...bound(row, "name"), "aria-label": "Short name", placeholder: "short_name" }),
    codeBox({ ...bound(row, "when"), "aria-label": "Stands for", placeholder: "What it stands for" }),
    remover("Remove this name", rows.defines, row),
  );
  nodes.set(row, node);
  return node;
}

/** @param {Rows} rows */
function addDefine({ defines }) {
  defines.push({ name: "", when: "" });
  return defines.at(-1);
}

/** @param {Rows} rows */
function addPart({ rows, parts }) {
  if (!parts.length) parts.push({ name: "", stake: "1", rows: rows.splice(0) });
  parts.push({ name: "", stake: parts[parts.length - 1].stake, rows: [newRow()] });
  return parts.at(-1);
}
