// From the draft to its figures: the rows to a file, then the file and the table to an edge.

import { Answer } from "./answer.js";
import { draft, onChange } from "./draft.js";
import { isGame } from "./language.js";
import { optionNames, tableFields, tableOptions } from "./options.js";
import { filled, isWaiting, unfinished } from "./rows.js";
import { ask } from "./server.js";

/** The file for what is on screen, with its keys and its author's words. */
export const file = new Answer(fileRequest);
export const analysis = new Answer(() => withWager({ job: "headline" }));

/** What depends on the wager's keys and the table's menus: the words, the builder and the choices left. */
export const dialect = new Answer(() => {
  const menus = tableFields().flatMap((field) => (field.kind === "menu" ? optionNames(field) : []));
  const table = Object.entries(tableOptions(false)).filter(([name]) => menus.includes(name));
  return { job: "dialect", game: draft.game, keys: draft.keys, table: Object.fromEntries(table) };
});

export function startAnalysis() {
  onChange(() => {
    if (!draft.opened) return;
    file.follow();
    if (file.isCurrent) takeKeys(gameAndKeys(file.result));
    analysis.follow();
    dialect.follow();
  });
}

/** @returns {Job} */
function fileRequest() {
  const { rows, text, edited } = draft;
  return rows && edited ? { job: "write", text, form: filled(rows) } : { job: "read", text };
}

/** @param {{ game?: string, keys?: Draft["keys"] }} read A file that names no known game changes nothing. */
export const gameAndKeys = ({ game = "", keys = {} }) => (isGame(game) ? { game, keys } : {});

/** @param {Partial<Draft>} read The pay table that is chosen stays chosen when its name changes. */
function takeKeys(read) {
  const [old, names] = /** @type {string[][]} */ ([draft, read].map(({ keys }) => keys?.paytables ?? []));
  Object.assign(draft, read);
  const chosen = draft.table.paytable;
  const at = old.indexOf(chosen);
  if (at < 0 || !names.length) return;
  // Only in the file text can the columns change places, and there a name that is still used wins.
  const isRenamed = old.length === names.length && (draft.rows || !names.includes(chosen));
  const now = isRenamed ? at : names.indexOf(chosen);
  if (now > 0) draft.table.paytable = names[now];
  else delete draft.table.paytable;
}

/** @returns {string | null} The file for what is on screen, or null until the server has been over it. */
export function fileText() {
  if (draft.rows && !draft.edited) return draft.text;
  if (!file.isCurrent) return null;
  return draft.rows ? file.result.text : draft.text;
}

/** @param {Job} request Gets the wager and the table that are on screen. */
export function withWager(request) {
  const text = fileText();
  return text === null || isWaiting(draft.rows) ? null : { ...request, text, table: tableOptions() };
}

/** @param {Job} request Gets the game and the table, and the bet's terms only if asked. */
export const withTable = (request, withBet = false) => ({
  ...request,
  game: draft.game,
  keys: draft.keys,
  table: tableOptions(withBet),
});

/** The first step from the draft to its edge that has failed, if one has. */
export const failed = () => [file, analysis].find((answer) => answer.fault);

/** @returns {Promise<{ text?: string, error?: Fault }>} The whole of what is on screen now, or why not. */
export async function wholeFile() {
  const row = unfinished(draft.rows);
  if (row) {
    const message = `${row.name ? `“${row.name}”` : "A row"} has no condition yet. Finish that row, or remove it.`;
    return { error: { message } };
  }
  const text = draft.rows ? fileText() : draft.text;
  if (text !== null) return { text };
  const { result, error } = await ask(fileRequest());
  return { text: result?.text, error };
}
