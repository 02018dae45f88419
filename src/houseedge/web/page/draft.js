// The draft is all that is on screen, finished or not, as plain data. A control writes to it at
// every key, with no help from the server, and the rest of the page is drawn from it.
// Each wager that is opened has its own undo history, which moving to another leaves as it is.

export const SHAPE = "draft-3"; // renumber it when a draft changes shape: the address is then read instead

const PAUSE = 120; // milliseconds after a key, so that a word in mid-typing is not yet an error
const BURST = 1000; // keys in one field that are closer than this are one step to undo
const MAX_STEPS = 200;
const MAX_STEPS_SIZE = 1_000_000; // characters, which leaves the draft room in a browser's storage

/** @type {Draft} */
export let draft = {
  opened: 0,
  id: "",
  text: "",
  rows: null,
  edited: false,
  game: "",
  keys: {},
  writtenFor: {},
  table: {},
  asked: {},
  view: "",
};

/** @type {Map<number, Steps>} By when the wager was opened. */
const histories = new Map();
/** @type {(() => void)[]} */
const listeners = [];
/** @type {{ field?: EventTarget | null, at: number }} */
let lastEdit = { at: 0 };
let pause = 0;

/** @param {() => void} listener Called, in turn, whenever the draft or an answer changes. */
export const onChange = (listener) => listeners.push(listener);

export function changed() {
  for (const listener of listeners) listener();
}

export const isTyping = () => pause !== 0;

/** @param {string} name @returns {any} What the browser's tab has kept under this name, or null. */
export function recall(name) {
  try {
    return JSON.parse(sessionStorage.getItem(`${SHAPE} ${name}`) ?? "null");
  } catch {
    return null; // storage is turned off
  }
}

/** @param {string} name @param {unknown} value Kept through a reload. */
export function keep(name, value) {
  try {
    sessionStorage.removeItem(`${SHAPE} ${name}`);
    sessionStorage.setItem(`${SHAPE} ${name}`, JSON.stringify(value));
  } catch (error) {
    if (/** @type {Error} */ (error).name !== "QuotaExceededError") return; // storage is turned off
    // The oldest wager's undo history makes room. It stays in memory, until a reload.
    const [oldest] = Object.keys(sessionStorage)
      .filter((key) => key.includes(" steps "))
      .sort();
    if (!oldest) return;
    sessionStorage.removeItem(oldest);
    keep(name, value);
  }
}

/** @returns {Steps} The undo history of the wager on screen. */
export function steps() {
  const found = histories.get(draft.opened) ?? recall(`steps ${draft.opened}`) ?? { undo: [], redo: [] };
  histories.set(draft.opened, found);
  return found;
}

const keepSteps = () => keep(`steps ${draft.opened}`, steps());

/**
 * Change the draft in place, as a step that can be undone.
 * @param {() => unknown} change
 * @param {EventTarget | null} [field] Where it was typed, if it was.
 */
export function edit(change, field) {
  const before = JSON.stringify(draft);
  const inBurst = field && field === lastEdit.field && Date.now() - lastEdit.at < BURST;
  change();
  if (JSON.stringify(draft) !== before) {
    if (!inBurst) addStep(before);
    lastEdit = { field, at: Date.now() };
  }
  clearTimeout(pause);
  pause = field ? setTimeout(endPause, PAUSE) : 0;
  changed();
}

/** The next key starts another step. */
export function endBurst() {
  lastEdit = { at: 0 };
}

function endPause() {
  pause = 0;
  changed();
}

/** @param {string} before */
function addStep(before) {
  const { undo } = Object.assign(steps(), { redo: [] });
  undo.push(before);
  while (undo.length > MAX_STEPS || (undo.length > 1 && undo.join("").length > MAX_STEPS_SIZE)) undo.shift();
  keepSteps();
}

/** @param {Draft} next The same wager, changed, as a step that can be undone. */
export function replace(next) {
  edit(() => {
    draft = next;
  });
}

/** @param {Draft} next Another wager, or the same one shown another way. There is nothing to undo. */
export function show(next) {
  draft = next;
  endBurst();
  changed();
}

/** @param {"undo" | "redo"} way The open tab and its mode are where one is looking, so they stay. */
export function step(way) {
  const json = steps()[way].pop();
  if (!json) return;
  steps()[way === "undo" ? "redo" : "undo"].push(JSON.stringify(draft));
  keepSteps();
  /** @type {Draft} */
  const next = JSON.parse(json);
  const modes = Object.entries(draft.asked).filter(([name]) => name.endsWith(".mode"));
  show({ ...next, view: draft.view, asked: { ...next.asked, ...Object.fromEntries(modes) } });
}
