// The page never changes a name, a rule, a description or a source. It records the conditions and
// the pays that each was written for, and says so when one of those is gone.

import { file } from "./analysis.js";
import { draft, edit, onChange } from "./draft.js";

const isRead = () => file.isCurrent && file.result.wordings;

export function startWordings() {
  const record = () => {
    // Words typed before their condition are for that condition once it is finished.
    if (!isRead() || document.activeElement?.closest("#wager .code")) return;
    // A name that is typed for the whole wager is a title, which holds as its rows are written.
    const typed = current().filter(({ field }) => field !== "name");
    addRecords(draft.writtenFor, typed);
  };
  onChange(record);
  addEventListener("focusout", record);
}

/** @type {{ opened: number, wordings: Wording[] }} */
let lastRead = { opened: 0, wordings: [] };

/** Those of the last file that had no error, so that a notice does not come and go as one types. */
function current() {
  if (file.result?.wordings) lastRead = { opened: draft.opened, wordings: file.result.wordings };
  return lastRead.opened === draft.opened ? lastRead.wordings : [];
}

/** @param {Wording} wording @returns {Subject} */
const subjectOf = ({ conditions, pays }) => ({ conditions, pays });

/** @type {(subject: Subject, wording: Wording, part: keyof Subject) => boolean} */
const isKept = (subject, wording, part) => subject[part].every((each) => wording[part].includes(each));

/** @type {(subject: Subject, wording: Wording) => boolean} */
const holds = (subject, wording) =>
  isKept(subject, wording, "conditions") && isKept(subject, wording, "pays");

/**
 * Record what any new words are about. Several rows may have the same words, each with its record.
 * @param {Draft["writtenFor"]} records
 * @param {Wording[]} wordings
 */
export function addRecords(records, wordings = []) {
  for (const wording of wordings) {
    const known = records[wording.key] ?? [];
    const isNew = known.length < new Set(wordings.filter(({ key }) => key === wording.key).map(about)).size;
    if (isNew && !known.some((subject) => holds(subject, wording)))
      records[wording.key] = [...known, subjectOf(wording)];
  }
  return records;
}

/** @param {Wording} wording */
const about = (wording) => JSON.stringify(subjectOf(wording));

/** The words that were written for something else, each with a sentence that says so. */
export function outdatedWordings(wordings = current()) {
  return wordings.flatMap((wording) => {
    const known = draft.writtenFor[wording.key];
    if (!known || known.some((subject) => holds(subject, wording))) return [];
    const what = known.some((subject) => isKept(subject, wording, "conditions")) ? "pay" : "condition";
    const kind = wording.field === "name" ? "wager’s name" : wording.field.split("/").at(-1);
    return [{ ...wording, message: `The ${kind} was written for another ${what}.` }];
  });
}

/** @param {Wording} wording The user says that it is true of the wager as it now stands. */
export const confirmWording = (wording) => edit(() => draft.writtenFor[wording.key].push(subjectOf(wording)));

/** The records that a link needs in order to show the same notices. */
export function doubtfulRecords() {
  if (!isRead()) return draft.writtenFor;
  return Object.fromEntries(outdatedWordings().map(({ key }) => [key, draft.writtenFor[key]]));
}

/** @param {string} json From a link. Throws unless it has the right shape. @returns {Draft["writtenFor"]} */
export function parseRecords(json) {
  /** @type {[string, Subject[]][]} */
  const entries = Object.entries(JSON.parse(json));
  /** @param {Subject} subject */
  const checked = ({ conditions, pays }) => ({ conditions: conditions.map(String), pays: pays.map(String) });
  return Object.fromEntries(entries.map(([key, subjects]) => [key, subjects.map(checked)]));
}
