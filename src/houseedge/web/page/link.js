// A link is the screen: the wager, its table, and the open tab with its fields. It holds nothing
// else, so nothing that was typed for another wager or a report's cover is passed on with it.

import { fileText } from "./analysis.js";
import { draft } from "./draft.js";
import { language } from "./language.js";
import { isOffered, optionNames, tableOptions } from "./options.js";
import { parseRows, unfinished } from "./rows.js";
import { doubtfulRecords, parseRecords } from "./wordings.js";

const VERSION = 3; // the links of the first two releases have none

/** @param {string} view */
const studyAt = (view) => language.studies.find((study) => study.view === view);

/** @param {Options} options @param {(name: string) => boolean} test */
const only = (options, test) => Object.fromEntries(Object.entries(options).filter(([name]) => test(name)));

/** The part of the address from its #. */
export function link() {
  const { id, rows, edited, asked } = draft;
  const text = rows ? fileText() : draft.text;
  /** @type {Options} */
  let wager = { base: draft.text, rows: JSON.stringify(rows) };
  if (text !== null && !unfinished(rows)) wager = id && !edited ? { id } : { text };
  const study = studyAt(draft.view);
  const view = study && !isOffered(study) ? "" : draft.view;
  const secrets = study?.fields.filter(({ file }) => file?.isPrivate).flatMap(optionNames) ?? [];
  /** @param {string} name */
  const isShared = (name) => name.startsWith(`${study?.name}.`) && !secrets.includes(name.split(".")[1]);
  const records = doubtfulRecords();
  const values = new URLSearchParams({
    v: String(VERSION),
    ...wager,
    ...tableOptions(),
    ...(view && { view, ...only(asked, isShared) }),
    ...(!rows && { as: "text" }),
    ...(Object.keys(records).length > 0 && !wager.id && { "written-for": JSON.stringify(records) }),
  });
  return `#${String(values).replaceAll("%2F", "/")}`;
}

/** What the address holds. Throws if the link is damaged. */
export function readLink() {
  const values = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const { v, id, text, base, rows, as, view = "", "written-for": records = "{}", ...given } = values;
  const { options, warning } = v ? { options: given, warning: "" } : upgraded(given, view);
  const file = text ?? base;
  return {
    source: file === undefined ? id && { id } : { text: file },
    asText: as === "text",
    rows: base === undefined ? null : parseRows(rows, !v),
    writtenFor: parseRecords(records),
    table: only(options, (name) => !name.includes(".")),
    asked: only(options, (name) => name.includes(".")),
    view,
    warning:
      Number(v) > VERSION ? "This link is from a newer workbench. Some of it may be missing." : warning,
  };
}

/** @param {Options} old The options of a link that has no version. @param {string} view */
function upgraded(old, view) {
  const options = { ...old };
  // The first release called a question's fields "condition" and "given", and wrote them after the
  // view. In the second, "given" is the table's "Bet only when", and comes before the view.
  const isFirst = "condition" in old || /[#&]view=question&(.*&)?given=/.test(location.hash);
  for (const name of isFirst ? ["condition", "given"] : []) {
    if (name in old) options[`question.${name}`] = old[name];
    delete options[name];
  }
  // Two tabs had a size of bet of their own, and now share the table's.
  const names = ["bet", `${studyAt(view)?.name}.bet`, "count.bet", "session.bet"];
  const sizes = [...new Set(names.map((name) => old[name]).filter(Boolean))];
  for (const name of names) delete options[name];
  if (sizes.length) options.bet = sizes[0];
  const warning = `This link gives bets of ${sizes.join(" and ")}. Every tab now uses ${sizes[0]}.`;
  return { options, warning: sizes.length > 1 ? warning : "" };
}
