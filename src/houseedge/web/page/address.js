// Where the draft is kept. The tab's storage has it at every key, for a reload. Each entry of the
// browser's history has its own, for Back. The address spells it out after the #, for a link.

import { draft, keep, onChange, recall, SHAPE } from "./draft.js";
import { link } from "./link.js";

const PACE = 350; // milliseconds; Safari refuses more than 100 changes of address in 30 seconds

let timer = 0;
let written = "";
/** @type {number} Tells the history's current entry from its others. */
let entry = history.state?.entry ?? Math.random();
/** @type {Record<number, Draft>} The drafts of entries that were left before their turn to be written. */
const unwritten = stored()?.unwritten ?? {};

export function startAddress() {
  onChange(() => {
    if (!draft.opened) return;
    if (!timer) keepPace();
    store();
  });
}

/** Leave the draft in the history, for Back to return to. */
export function newEntry() {
  write();
  entry = Math.random();
  history.pushState({ ...history.state, entry }, "", location.hash);
}

/** Call it when the browser has moved to another entry, which is too late to write to the last. */
export function leaveEntry() {
  if (!written.endsWith(JSON.stringify(draft))) unwritten[entry] = structuredClone(draft);
  entry = history.state?.entry ?? Math.random();
  clearTimeout(timer);
  timer = 0;
}

/** @returns {Draft | undefined} The draft of the history's entry, unless its address was typed in. */
export const entryDraft = () => unwritten[entry] ?? history.state?.[SHAPE];

/** @returns {{ draft: Draft, unwritten: typeof unwritten, entry: number } | null} What the tab last held. */
export function stored() {
  return recall("screen");
}

const store = () => keep("screen", { draft, unwritten, entry });

function keepPace() {
  timer = 0;
  if (written === location.hash + link() + JSON.stringify(draft)) return;
  write();
  timer = setTimeout(keepPace, PACE);
}

function write() {
  try {
    history.replaceState({ [SHAPE]: draft, entry }, "", link());
    delete unwritten[entry];
    written = location.hash + link() + JSON.stringify(draft);
  } catch {
    // Too often, or too long, for this browser. The next turn tries again.
  }
  store();
}
