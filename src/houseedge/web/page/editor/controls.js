// What the pieces of the rows' editor share: a way to change the rows, and controls that use it.

import { el, icon, iconButton, input, labelled, openedByKeys, removeButton, select } from "../dom.js";
import { draft, edit } from "../draft.js";
import { codeBox } from "./code.js";

/** @type {WeakMap<Stanza, HTMLElement>} A row, a part or a named condition, to its element. */
export const nodes = new WeakMap();

/** The last change of shape, and where it leaves the focus. The editor redraws when this is new. */
export let reshaped = { item: /** @type {Stanza | undefined} */ (undefined), selector: "" };

/**
 * @param {() => unknown} change
 * @param {EventTarget} [typedIn]
 */
export function editRows(change, typedIn) {
  edit(() => {
    change();
    draft.edited = true;
  }, typedIn);
}

/** @param {() => Stanza | undefined} change Gives the item in which `selector` gets the focus. */
export function reshape(change, selector = "input") {
  editRows(() => {
    reshaped = { item: change(), selector };
  });
}

/**
 * Attributes that tie a control to one key.
 * @param {Stanza} item
 * @param {string} key
 * @returns {Attributes}
 */
export function bound(item, key) {
  /** @param {{ target: HTMLInputElement }} event */
  function oninput({ target }) {
    editRows(() => {
      item[key] = target.value;
    }, target);
  }
  return { value: item[key] ?? "", "data-key": key, oninput };
}

/** @param {Stanza} item @param {Field} field The control for one of its keys. */
export function keyField(item, { name, label, kind, choices = [], placeholder, default: usual }) {
  const { value, oninput, ...attributes } = bound(item, name);
  if (kind === "condition" || kind === "expression")
    return el(
      "div.field.condition",
      null,
      el("span", null, label),
      codeBox({ ...attributes, value, oninput, placeholder, "aria-label": label }),
    );
  // A one-line box would join the lines of a description as soon as it was edited.
  if (kind === "words")
    return labelled(label, el("textarea.prose-box", { ...attributes, value, oninput, placeholder }));
  if (kind !== "menu") return labelled(label, input({ ...attributes, value, oninput, placeholder }));
  const chosen = String(value).toLowerCase() || usual || "";
  const isLeftOut = chosen === usual && !choices.some(([each]) => each === usual);
  return labelled(label, select(choices, isLeftOut ? "" : chosen, { ...attributes, onchange: oninput }));
}

/** @param {string} label @param {Stanza[]} list @param {Stanza} item */
export function remover(label, list, item) {
  return removeButton(label, () =>
    reshape(() => {
      const at = list.indexOf(item);
      list.splice(at, 1);
      return list[at] ?? list.at(-1);
    }),
  );
}

/** @param {Stanza[]} list @param {Stanza} item @param {string} what Buttons to move it and to remove it. */
export function tools(list, item, what) {
  const n = list.indexOf(item);
  /** @param {"up" | "down"} way @param {number} to */
  function mover(way, to) {
    const move = () =>
      reshape(() => {
        list.splice(to, 0, ...list.splice(n, 1));
        return item;
      }, `[data-way=${way}]`);
    return iconButton(way, `Move ${way}`, move, { disabled: !(to in list), "data-way": way });
  }
  return el(
    "div.tools",
    null,
    mover("up", n - 1),
    mover("down", n + 1),
    remover(`Remove this ${what}`, list, item),
  );
}

/** @param {string} label @param {() => Stanza | undefined} add Gives what it added. */
export const adder = (label, add) => el("button.add", { onclick: () => reshape(add) }, icon("plus"), label);

/**
 * The keys of the file that have no field here. Each can be given its right name, or removed.
 * @param {Stanza} item
 * @param {string[]} keys
 */
export function strays(item, keys) {
  const list = item.strays ?? [];
  return list.map((stray) => {
    /** @param {{ target: HTMLSelectElement }} event */
    const onchange = ({ target }) =>
      reshape(() => {
        list.splice(list.indexOf(stray), 1);
        return Object.assign(item, { [target.value]: stray.value });
      });
    /** @type {Choice[]} */
    const choices = [["", "Use as…"], ...keys.map((key) => /** @type {Choice} */ ([key, key]))];
    return el(
      "div.stray",
      null,
      input({
        value: `${stray.name} = ${stray.value}`,
        readonly: true,
        "aria-label": "Unknown key",
        "data-key": stray.name,
      }),
      openedByKeys(select(choices, "", { "aria-label": `Use ${stray.name} as`, onchange })),
      remover(`Remove ${stray.name}`, list, stray),
    );
  });
}
