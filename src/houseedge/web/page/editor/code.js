// A box for a condition or a file. A mirror behind it sets its height and underlines a fault.

import { dialect } from "../analysis.js";
import { el, isComposing } from "../dom.js";
import { draft } from "../draft.js";
import { game } from "../language.js";
import { complete } from "./completion.js";

/** @param {Attributes} attributes */
export function codeBox(attributes, { isFile = false } = {}) {
  const mirror = el("div.mirror", { "aria-hidden": "true" }, `${attributes.value} `);
  const plain = { rows: "1", spellcheck: "false", autocomplete: "off", autocapitalize: "off" };
  const box = /** @type {HTMLTextAreaElement} */ (
    el("textarea", { ...plain, ...attributes, value: undefined })
  );
  box.value = String(attributes.value);
  const node = el("div.code", null, mirror, box);
  // Captured, so that it is done before the edit has a fault marked in the mirror.
  node.addEventListener("input", () => mirror.replaceChildren(`${box.value} `), { capture: true });
  if (!isFile) {
    complete(box, () => words(box));
    box.addEventListener(
      "keydown",
      (event) => event.key === "Enter" && !isComposing(event) && event.preventDefault(),
    );
  }
  return node;
}

/** @param {HTMLElement} node @param {string} value */
export function setCode(node, value) {
  const box = /** @type {HTMLTextAreaElement} */ (node.querySelector("textarea"));
  box.value = value;
  box.dispatchEvent(new Event("input"));
}

/** @param {string} label @param {HTMLElement} box @param {() => void} byMenus */
export function conditionField(label, box, byMenus) {
  return el(
    "div.field.condition",
    null,
    el("span", null, label),
    box,
    game().menus.length > 0 && el("button.menus", { type: "button", onclick: byMenus }, "Build with menus"),
  );
}

/** @param {HTMLElement} box @returns {string[][]} */
function words(box) {
  const known = Object.entries(dialect.result?.words ?? game().words);
  if (!box.closest("#wager")) return known;
  const defined = (draft.rows?.defines ?? []).filter((row) => row.name);
  return [...defined.map((row) => [row.name, "defined in this wager"]), ...known];
}
