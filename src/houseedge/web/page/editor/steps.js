// A game dealt in steps, as rows: what each step deals, names and offers to choose.

import { all, el, input } from "../dom.js";
import { game } from "../language.js";
import { build } from "./builder.js";
import { codeBox, conditionField, setCode } from "./code.js";
import { adder, bound, keyField, nodes, remover, strays, tools } from "./controls.js";

/**
 * The keys that hold pairs: what to call the two cells and the button that adds a pair, an example
 * of the first cell, and what the second starts as.
 * @type {Record<string, { labels: [string, string], add: string, example: string, value: string }>}
 */
const PAIRS = {
  start: {
    labels: ["Hand", "Card from outside the shoe"],
    add: "Printed card",
    example: "player",
    value: "7",
  },
  deal: { labels: ["Deal to", "Cards"], add: "Hand", example: "player", value: "1" },
  let: { labels: ["Name", "Its value now"], add: "Value", example: "natural", value: "" },
  choose: { labels: ["Choice", "Units added to the stake"], add: "Choice", example: "raise", value: "0" },
  play: {
    labels: ["Instead of the best play, take", "When"],
    add: "Fixed play",
    example: "raise",
    value: "",
  },
  struck: { labels: ["Struck", "Weight"], add: "Number struck", example: "3", value: "1" },
  times: { labels: ["Multiplier", "Weight"], add: "Multiplier", example: "5", value: "1" },
};
const OF_A_STEP = ["deal", "choose", "let", "start"];

/** @param {Rows} rows */
export function stepsEditor(rows) {
  return (
    rows.steps.length > 0 &&
    el(
      "section.dealing",
      { "aria-label": "Steps" },
      el(
        "ol.rows",
        null,
        rows.steps.map((step, n) => stepEditor(rows.steps, step, n)),
      ),
      adder("Add a step", () => addStep(rows)),
    )
  );
}

/** @param {Rows} rows The first step deals the cards that the wager dealt without steps. */
export function addStep(rows) {
  const key = game().stepsReplace;
  const first = { name: "player", value: rows[key] || "1" };
  rows.steps.push({ name: "", deal: rows.steps.length ? [] : [first] });
  rows[key] = "";
  return rows.steps.at(-1);
}

/** @param {Stanza[]} steps @param {Stanza} step @param {number} n */
function stepEditor(steps, step, n) {
  /** @type {(name: string, label: string, placeholder: string) => Content} */
  function condition(name, label, placeholder) {
    const box = codeBox({ ...bound(step, name), placeholder, "aria-label": label });
    return conditionField(label, box, () =>
      build({ when: step[name] ?? "" }, ({ when }) => setCode(box, when)),
    );
  }
  /** @type {(name: string, label: string, placeholder: string) => Content} */
  const ofChoice = (name, label, placeholder) =>
    (step.choose?.length > 0 || step[name]) &&
    keyField(step, { name, label, placeholder, kind: "expression" });
  const node = el(
    "li.step",
    { "aria-label": `Step ${n + 1}`, "data-notes": true },
    el("h3.eyebrow", null, `Step ${n + 1}`, tools(steps, step, "step")),
    condition("when", "Only when", "always"),
    pairsEditor(step, "start"),
    pairsEditor(step, "deal"),
    (step.deal?.length > 0 || step.until) && condition("until", "Deal again until", "deal once"),
    pairsEditor(step, "let"),
    pairsEditor(step, "choose"),
    ofChoice("sees", "The bettor sees", "hands or values with commas between, or “nothing”"),
    ofChoice("ends", "Choices that skip the later steps", "none"),
    pairsEditor(step, "play"),
    strays(step, ["when", "until", "sees", "ends"]),
    el(
      "div.actions",
      null,
      OF_A_STEP.map((key) => pairAdder(step, key)),
      step.choose?.length > 0 && pairAdder(step, "play"),
    ),
  );
  nodes.set(step, node);
  return node;
}

/** @param {Stanza} item @param {string} key */
function pairAdder(item, key) {
  return adder(PAIRS[key].add, () => {
    item[key] = [...(item[key] ?? []), { name: "", value: PAIRS[key].value }];
    return item[key].at(-1);
  });
}

/** @param {Stanza} item @param {string} key One that holds pairs. */
export function pairsEditor(item, key, withAdder = false) {
  const { labels, example } = PAIRS[key];
  /** @type {Pair[]} */
  const pairs = item[key] ?? [];
  /** @param {Pair} pair */
  function row(pair) {
    const node = el(
      "div.pair-row",
      null,
      input({ ...bound(pair, "name"), "aria-label": labels[0], placeholder: example }),
      (["let", "play"].includes(key) ? codeBox : input)({ ...bound(pair, "value"), "aria-label": labels[1] }),
      remover(`Remove this ${PAIRS[key].add.toLowerCase()}`, pairs, pair),
    );
    nodes.set(pair, node);
    return node;
  }
  const head = el(
    "div.pair-row",
    { "aria-hidden": "true" },
    labels.map((label) => el("span", null, label)),
  );
  return (
    (pairs.length > 0 || withAdder) &&
    el(
      "div.pairs",
      { "data-of": key, "data-notes": true },
      head,
      pairs.map(row),
      withAdder && pairAdder(item, key),
    )
  );
}

/** @param {Stanza} item @param {string | null} path Each pair's name on the server follows what is typed. */
export function refreshPairs(item, path) {
  for (const list of all(
    /** @type {HTMLElement} */ (nodes.get(item)),
    ":scope > .pairs, :scope > * > .pairs",
  )) {
    const key = String(list.dataset.of);
    list.dataset.field = path ? `${path}/${key}` : "";
    for (const [n, box] of all(list, "[data-key=value]").entries())
      box.dataset.field = path ? `${path}/${key}/${item[key][n].name.trim().toLowerCase()}` : "";
  }
}
