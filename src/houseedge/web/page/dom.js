// Building the page. Strings become text nodes, so nothing that a user typed is ever markup.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(scope: ParentNode, selector: string) => HTMLElement[]} */
export const all = (scope, selector) => [
  .../** @type {NodeListOf<HTMLElement>} */ (scope.querySelectorAll(selector)),
];

/**
 * `el("p.note", { hidden: true, onclick }, "text")`. Children that are null or false are skipped.
 * @param {string} name
 * @param {Attributes | null} [attributes]
 * @param {Content[]} children
 */
export function el(name, attributes, ...children) {
  const [tag, ...classes] = name.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  return fill(dress(node, attributes), ...children);
}

/** @type {(tag: string, attributes: Attributes, ...children: Content[]) => SVGElement} */
export function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(dress(node, attributes), ...children);
}

/** @type {(content: Content) => (Node | string)[]} */
const flat = (content) => (Array.isArray(content) ? content.flatMap(flat) : content ? [content] : []);

/** @template {Element} T @param {T} node @param {Content[]} children */
export function fill(node, ...children) {
  node.replaceChildren(...flat(children));
  return node;
}

/** @template {HTMLElement | SVGElement} T @param {T} node @param {Attributes | null} [attributes] */
function dress(node, attributes) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value === false || value === undefined) continue;
    if (typeof value === "function") node.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) node.style.setProperty(name, String(value));
    else if (name === "value") Object.assign(node, { value });
    else node.setAttribute(name, value === true ? "" : String(value));
  }
  return node;
}

/**
 * A function that calls `draw` only when one of its arguments is not what it was last time.
 * @template {unknown[]} T
 * @param {(...values: T) => unknown} draw
 * @returns {(...values: T) => void}
 */
export function whenChanged(draw) {
  /** @type {T | undefined} */
  let last;
  return (...values) => {
    if (last?.every((value, n) => value === values[n])) return;
    last = values;
    draw(...values);
  };
}

/** @param {HTMLElement} scope @param {() => void} redraw Makes new controls in the same places. */
export function keepingFocus(scope, redraw) {
  const controls = () => all(scope, "input, textarea, select, button");
  const old = /** @type {HTMLInputElement} */ (document.activeElement);
  const [at, caret] = [controls().indexOf(old), old?.selectionStart];
  redraw();
  // A form's field keeps the focus even if others have come or gone before it.
  const key = at >= 0 && old.dataset.field?.startsWith("--") && old.dataset.field;
  const same = key && controls().find((each) => each.dataset.field === key);
  const next = /** @type {HTMLInputElement | undefined} */ (same || controls()[at]);
  if (typeof caret === "number" && typeof next?.selectionStart === "number")
    next.setSelectionRange(caret, caret);
  next?.focus({ preventScroll: true });
}

/** @param {KeyboardEvent} event Safari sends the key that commits Chinese input after it has ended. */
export const isComposing = (event) => event.isComposing || event.keyCode === 229;

const ICONS = {
  up: "M8 13V3M3.5 7.5 8 3l4.5 4.5",
  down: "M8 3v10M3.5 8.5 8 13l4.5-4.5",
  close: "M4 4l8 8M12 4l-8 8",
  plus: "M8 3v10M3 8h10",
  undo: "M5.5 3 2.5 6l3 3M2.5 6H10a3.5 3.5 0 0 1 0 7H7",
  redo: "M10.5 3l3 3-3 3M13.5 6H6a3.5 3.5 0 0 0 0 7h3",
};

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 16 16", "aria-hidden": "true" },
    svg("path", { d: ICONS[name] }),
  );
}

/** @type {(name: keyof typeof ICONS, label: string, onclick: (event: MouseEvent) => unknown, attributes?: Attributes) => HTMLElement} */
export const iconButton = (name, label, onclick, attributes) =>
  el(
    "button.tool",
    { type: "button", title: label, "aria-label": label, onclick, ...attributes },
    icon(name),
  );

/** @type {(label: string, remove: () => unknown, attributes?: Attributes) => HTMLElement} */
export const removeButton = (label, remove, attributes) => iconButton("close", label, remove, attributes);

/**
 * A click does what it showed. The second click of a double click is ignored if it lands on
 * another control, as it does when the first has moved a row, sorted a list or closed a dialog.
 */
export function guardDoubleClicks() {
  /** @type {Element | null} */
  let first = null;
  /** @param {MouseEvent} event */
  function guard(event) {
    const control = /** @type {Element} */ (event.target).closest("button, summary, label");
    if (event.detail === 1) first = control;
    if (event.detail < 2 || control === first) return;
    event.preventDefault();
    event.stopPropagation();
  }
  addEventListener("click", guard, { capture: true });
}

/**
 * For a menu whose choices act at once. On a closed menu a browser takes an arrow or a letter as
 * a choice, sight unseen, so here such a key opens the menu instead.
 * @param {HTMLSelectElement} menu
 */
export function openedByKeys(menu) {
  menu.addEventListener("keydown", (event) => {
    const chooses = /^(Arrow|Page|Home$|End$|\S$)/.test(event.key);
    if (!chooses || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    menu.showPicker?.();
  });
  return menu;
}

/** @param {string} text @param {HTMLElement} control */
export function labelled(text, control) {
  control.setAttribute("aria-label", text); // or a menu's name would take in all its options
  return el("label.field", null, el("span", null, text), control);
}

/** @param {Attributes} attributes */
export function input(attributes) {
  return /** @type {HTMLInputElement} */ (
    el("input", { type: "text", autocomplete: "off", spellcheck: "false", ...attributes })
  );
}

/**
 * A value that is none of the choices is added to them, so it is never hidden.
 * @param {Choice[]} choices
 * @param {string} value
 * @param {Attributes} [attributes]
 */
export function select(choices, value, attributes) {
  const listed = choices.some(([each]) => each === value) ? choices : [...choices, [value, value]];
  const options = listed.map(([each, label]) => el("option", { value: each }, label));
  return Object.assign(/** @type {HTMLSelectElement} */ (el("select", attributes, options)), { value });
}

/**
 * A modal dialog that leaves the page when it closes.
 * @param {string} name
 * @param {string} title
 * @param {Content[]} children
 */
export function dialog(name, title, ...children) {
  const node = /** @type {HTMLDialogElement} */ (el(`dialog.${name}`, { "aria-label": title }));
  node.addEventListener("close", () => node.remove());
  fill(
    node,
    el(
      "header",
      null,
      el("h2", null, title),
      iconButton("close", "Close", () => node.close()),
    ),
    children,
  );
  document.body.append(node);
  node.showModal();
  return node;
}
