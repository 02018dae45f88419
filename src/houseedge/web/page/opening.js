// Putting a whole wager on screen: from the catalogue, a file, a link, or the other way of showing it.

import { entryDraft, leaveEntry, newEntry, stored } from "./address.js";
import { gameAndKeys, wholeFile } from "./analysis.js";
import { changed, draft, keep, recall, replace, show } from "./draft.js";
import { language } from "./language.js";
import { readLink } from "./link.js";
import { complain, notify } from "./notices.js";
import { carriedOver } from "./options.js";
import { asOpened } from "./rows.js";
import { ask, serverBack } from "./server.js";
import { addRecords } from "./wordings.js";

let openings = 0;
/** @type {Record<string, ReturnType<typeof carriedOver>>} By game, how its table and tabs were left. */
const lastOfGame = recall("games") ?? {};

/** Opens what the address holds, now and whenever it changes. */
export async function startOpening() {
  addEventListener("popstate", () => {
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    if (draft.opened) {
      leaveWager();
      leaveEntry();
    }
    followAddress();
  });
  const kept = stored();
  // Not told by the address, which may have been rewritten while the reload was under way.
  // WebKit then drops the history's state too, so a reload is also known by the kind of navigation.
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  if (kept && (navigation?.type === "reload" || kept.entry === history.state?.entry)) return show(kept.draft);
  await followAddress();
}

function leaveWager() {
  lastOfGame[draft.game] = carriedOver();
  keep("games", lastOfGame);
}

async function followAddress() {
  openings++;
  const kept = entryDraft();
  if (kept) return show(structuredClone(kept));
  try {
    const { source, asText, rows, writtenFor, warning, ...fields } = readLink();
    const next = await read({ ...(source || { id: language.first }), table: fields.table }, asText, true);
    if (next) {
      Object.assign(next.writtenFor, writtenFor);
      notify(warning, "warning");
      return show({
        ...next,
        ...fields,
        ...(rows && { rows: { ...rows, ...movedToFile(next, fields.table) }, edited: true }),
      });
    }
  } catch {
    notify("This link is damaged, perhaps cut short.", "error");
  }
  if (draft.opened) return changed();
  const first = await read({ id: language.first }, false);
  if (!first) return;
  show(first);
  notify("The address holds no wager that can be opened, so here is another.", "error");
}

/** @param {Draft} opened @param {Options} table An older link may set at the table what the rows now set. */
function movedToFile({ game }, table) {
  const moved = language.games[game].terms.filter(({ name, rare }) => !rare && table[name]);
  return Object.fromEntries(moved.map(({ name }) => [name, table[name]]));
}

/** @param {Partial<Options>} source Has an `id`, a `text` or a `file`. */
export async function open(source) {
  const next = await read(source, !draft.rows);
  if (!next) return;
  leaveWager();
  newEntry();
  const carried = structuredClone(lastOfGame[next.game]);
  if ("jackpot" in next.keys) delete carried?.table.bet; // it has a fixed bet of its own
  show({ ...next, ...carried });
}

/**
 * @param {Record<string, unknown>} source
 * @param {boolean} asText
 * @param {boolean} [waits] Whether to wait for a server that has gone, as an address must.
 * @returns {Promise<Draft | null>}
 */
async function read(source, asText, waits) {
  const turn = ++openings;
  const { result, error } = await ask({ job: "read", ...source });
  if (turn !== openings) return null; // another was chosen meanwhile
  complain(error);
  if (error?.gone && waits) {
    await serverBack();
    return turn === openings ? read(source, asText, waits) : null;
  }
  if (!result) return null;
  return {
    opened: Date.now(),
    id: result.id,
    text: result.text,
    rows: asText || !result.form ? null : asOpened(result.form),
    edited: false,
    game: draft.game,
    keys: {},
    ...gameAndKeys(result),
    writtenFor: addRecords({}, result.wordings),
    table: {},
    asked: {},
    view: "",
  };
}

/** @param {boolean} asText */
export async function showAs(asText) {
  if (asText === !draft.rows) return;
  const next = await fromFile(async (text) => {
    const id = draft.edited ? "" : draft.id;
    if (asText) return { result: { id, text, rows: null, edited: false } };
    const { result, error } = await ask({ job: "read", text });
    if (result?.form) return { result: { text: result.text, rows: asOpened(result.form) } };
    return { error: error ?? { message: "Rows cannot show this file. Mend any error in it first." } };
  });
  if (next) show(next);
}

/** @param {string} text The same wager with other pays. Resolves to whether it was applied. */
export async function reprice(text) {
  const next = await fromFile(async () => {
    const { result, error } = await ask({ job: "read", text });
    if (!result) return { error };
    const rows = draft.rows && result.form && asOpened(result.form);
    return { result: { text, rows, ...gameAndKeys(result) } };
  });
  if (next) replace({ ...next, id: "", edited: false });
  return Boolean(next);
}

/**
 * The draft with the changes that `remake` finds, or null if those would lose something typed.
 * @param {(text: string) => Promise<Reply>} remake
 * @returns {Promise<Draft | null>}
 */
async function fromFile(remake) {
  const wager = () => JSON.stringify([draft.opened, draft.text, draft.rows]);
  const before = wager();
  const whole = await wholeFile();
  const { result, error } = whole.text === undefined ? { ...whole, result: null } : await remake(whole.text);
  if (wager() !== before) return null;
  complain(error);
  return error ? null : { ...draft, ...result };
}
