// What the table's and the studies' fields hold. Only what differs from a default is in the draft.

import { draft } from "./draft.js";
import { game, language } from "./language.js";
import { contentOf } from "./uploads.js";

/** @param {Field} field Its own option, and those of a file that may stand in for it. */
export const optionNames = ({ name, file }) => (file ? [name, file.name, `${file.name}_name`] : [name]);

/** @returns {Field[]} Those that apply to this wager. */
export const tableFields = () =>
  game()
    .table.filter(({ withKey }) => !withKey || withKey in draft.keys)
    .filter(({ name, kind }) => kind !== "switch" || draft.keys[name] !== true) // the file has turned it on
    .map((field) => (field.withKey === "paytables" ? { ...field, ...paytableMenu() } : field));

function paytableMenu() {
  const [first, ...others] = /** @type {string[]} */ (draft.keys.paytables);
  /** @type {Choice[]} */
  const choices = [
    ["", first],
    ...others.map((name) => /** @type {Choice} */ ([name, name])),
    ["all", "All"],
  ];
  return { choices };
}

/** @returns {Options} Those that apply to this wager, and are not as at the standard table. */
export function tableOptions(withBet = true) {
  const names = tableFields().flatMap((field) => (withBet || !field.ofBet ? optionNames(field) : []));
  return Object.fromEntries(
    names.filter((name) => draft.table[name]?.trim()).map((name) => [name, draft.table[name]]),
  );
}

/** Such as "Decks: 6 · Cards removed: K K". Blank at the standard table. */
export function tableInWords() {
  const table = tableOptions();
  /** @param {Field} field */
  const shown = ({ name, file, choices }) => {
    if (file && table[file.name]) return table[`${file.name}_name`] ?? "a file";
    return table[name] && (choices?.find(([value]) => value === table[name])?.[1] ?? table[name]);
  };
  return tableFields()
    .filter(shown)
    .map((field) => `${field.label}: ${shown(field)}`)
    .join(" · ");
}

/** @param {string} text The choices that a field of ticks holds, one to a line. */
export const ticked = (text) => text.split("\n").filter(Boolean);

/** @param {Study} study Whether it can be asked of this game and this wager. */
export const isOffered = ({ games, notWithKey = "" }) =>
  games.includes(draft.game) && !(notWithKey in draft.keys);

/** @returns {Choice[]} What a row of a table's action can bet on. */
const wagersAtTable = () => [
  ["wager", "The wager on screen"],
  ...game().wagers.map(({ id, name }) => /** @type {Choice} */ ([id, name])),
];

/** @param {Study} study @returns {Field[]} Those that nothing rules out, with what this game's catalogue offers. */
export function studyFields(study) {
  /** @param {string} name */
  const isSet = (name) => name in draft.keys || draft.asked[`${study.name}.${name}`];
  return study.fields
    .filter(({ unless = [], games }) => !unless.some(isSet) && (games?.includes(draft.game) ?? true))
    .map((field) => {
      const { choicesFrom: from, kind, choiceGames } = field;
      /** @param {Choice} choice */
      const isOffered = ([value]) => choiceGames?.[value]?.includes(draft.game) ?? true;
      if (choiceGames) return { ...field, choices: field.choices?.filter(isOffered) };
      if (kind === "amounts") return { ...field, choices: wagersAtTable() };
      const rows = study.fields.find(({ name }) => name === from);
      if (rows?.unless?.some(isSet)) return { ...field, kind: "text", placeholder: "a bet’s name" };
      if (rows) {
        const staked = ticked(askedValue(study.name, rows)).map((row) => row.split("=")[0]);
        return {
          ...field,
          choices: [["", "All the stakes"], ...wagersAtTable().filter(([id]) => staked.includes(id))],
        };
      }
      if (from !== "wagers" && from !== "strategies") return field;
      const listed = game()[from].filter(({ id }) => id || kind === "file");
      /** @type {Choice[]} */
      const choices = listed.map(({ id, name, text = "" }) => [kind === "file" ? text : id, name]);
      if (kind === "menu") choices.unshift(["", "The usual one"]);
      return { ...field, choices, ...(kind === "file" && { default: choices[0]?.[0] }) };
    });
}

/** @param {string} form The name of a study, or "report". @param {Field} field */
export const askedValue = (form, field) => draft.asked[`${form}.${field.name}`] ?? field.default ?? "";

/** @param {string} form @param {Field} field @returns {[string, any][]} What a request holds for it. */
export function requestFields(form, field) {
  if (field.atTable) return [[`usual-${field.name}`, field.whenBlank ?? ""]];
  const value = askedValue(form, field);
  /** @type {[string, string][]} */
  const files = optionNames(field).map((name) => [name, contentOf(draft.asked[`${form}.${name}`] ?? "")]);
  if (field.file?.name === field.name) return files;
  return [
    ...files,
    [field.name, ["ticks", "several", "amounts"].includes(field.kind) ? ticked(value) : value],
  ];
}

/** The options that go with the user to the next wager of this game. */
export function carriedOver() {
  /** @type {(options: Options, own: string[]) => Options} */
  const without = (options, own) =>
    Object.fromEntries(Object.entries(options).filter(([name]) => !own.includes(name)));
  /** @param {Field[]} fields */
  const own = (fields) => fields.filter((field) => field.own).flatMap(optionNames);
  return {
    table: without(tableOptions(), own(tableFields())),
    asked: without(draft.asked, [
      ...language.studies.flatMap((study) => own(study.fields).map((name) => `${study.name}.${name}`)),
      ...own(language.report).map((name) => `report.${name}`),
    ]),
    view: draft.view,
  };
}
