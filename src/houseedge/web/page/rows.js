// The wager as rows, and which of them belong in its file.

const FIRST_PAY = "1 to 1";

/** @returns {Row} */
export const newRow = () => ({ name: "", when: "", pays: FIRST_PAY });

/**
 * A row with no condition would match every round. Unless it loses or pushes, or is meant to take
 * all the rest, it is no part of the wager until it has one.
 * @param {Row} row
 */
export const awaitsCondition = ({ when, pays = "", takesRest }) =>
  !(when.trim() || takesRest || /^\s*(lose|push)/i.test(pays));

/** @param {Rows} rows The list of outcomes of each part, or the wager's only one. */
export const outcomeLists = (rows) => (rows.parts.length ? rows.parts : [rows]).map((each) => each.rows);

/** @param {Rows | null} rows A row that has been typed in, but that no file could hold yet. */
export const unfinished = (rows) =>
  rows &&
  outcomeLists(rows)
    .flat()
    .filter(awaitsCondition)
    .find((row) => row.name || row.rule || row.envy || row.others?.some(Boolean) || row.pays !== FIRST_PAY);

/** @param {Rows | null} rows Whether the wager, or a part of it, is still to be told when it wins. */
export const isWaiting = (rows) =>
  rows !== null &&
  outcomeLists(rows).some(
    (list) =>
      list.every((row) => awaitsCondition(row) || row.pays === "lose") &&
      (!list.length || list.some(awaitsCondition)),
  );

/** The keys that may differ by pay table, each with the key for its columns after the first. */
export const OTHERS_OF = /** @type {Options} */ ({
  pays: "others",
  envy: "other_envy",
  seed: "other_seed",
  contribution: "other_contribution",
  reserve: "other_reserve",
});

/** The keys of a step or a multiplier that hold a list of pairs. */
const PAIRS = ["start", "deal", "let", "choose", "play", "struck", "times"];

/** @param {Stanza} item A pair counts once it has a name. */
function withNamedPairs(item) {
  /** @param {string} key */
  const named = (key) => [key, item[key].filter((/** @type {Pair} */ pair) => pair.name.trim())];
  return { ...item, ...Object.fromEntries(PAIRS.filter((key) => item[key]).map(named)) };
}

/** @param {Stanza} step One in which nothing is typed yet is no part of the wager. */
export const isBlankStep = (step) =>
  Object.entries(withNamedPairs(step)).every(([key, value]) => key === "from" || !value?.length);

/** @param {Rows} rows Only those that belong in the file. */
export function filled(rows) {
  /** @param {Row[]} list */
  const kept = (list) => list.filter((row) => !awaitsCondition(row));
  const parts = rows.parts.map((part) => ({ ...part, rows: kept(part.rows) }));
  const defines = rows.defines.filter(({ name, when }) => name || when);
  const steps = rows.steps.filter((step) => !isBlankStep(step)).map(withNamedPairs);
  const multipliers = rows.multipliers.map(withNamedPairs);
  return { ...rows, rows: kept(rows.rows), defines, parts, steps, multipliers };
}

/** @param {Rows} rows Gets a new row wherever nothing wins yet. */
export function withStarters(rows) {
  for (const list of outcomeLists(rows)) {
    if (list.every((row) => row.pays === "lose")) list.unshift(newRow());
  }
  return rows;
}

/** @param {Rows} rows As the server read them. In a file, a row with no condition takes all the rest. */
export const asOpened = (rows) => withStarters(withCatchAlls(rows));

/** @param {Rows} rows The second release marked its new rows as `untouched`. */
function withCatchAlls(rows) {
  for (const row of outcomeLists(rows).flat()) {
    if (awaitsCondition(row) && !row.untouched) row.takesRest = true;
  }
  return rows;
}

/**
 * Rows from a link, which may have been damaged. Throws unless they have the shape of rows.
 * @param {string} json
 * @param {boolean} isOld Whether the link has no version.
 * @returns {Rows}
 */
export function parseRows(json, isOld) {
  const rows = { paytables: [], jackpots: [], steps: [], multipliers: [], unshown: [], ...JSON.parse(json) };
  /** @type {(stanza: Stanza, ...keys: string[]) => boolean} */
  const has = (stanza, ...keys) =>
    keys.every((key) => typeof stanza[key] === "string") &&
    (stanza.strays ?? []).every((stray) => has(stray, "name", "value"));
  const isWhole =
    has(rows, "name", "game") &&
    Array.isArray(rows.unshown) &&
    rows.parts.every((/** @type {Part} */ part) => has(part, "name", "stake")) &&
    [...rows.paytables, ...rows.jackpots].every((each) => has(each, "name")) &&
    [...rows.defines, ...rows.rows, ...outcomeLists(rows).flat()].every((row) => has(row, "name", "when")) &&
    [...rows.jackpots, ...outcomeLists(rows).flat()].every((row) =>
      Object.values(OTHERS_OF).every((key) =>
        (row[key] ?? []).every((/** @type {unknown} */ cell) => typeof cell === "string"),
      ),
    ) &&
    [...rows.steps, ...rows.multipliers].every(
      (item) =>
        has(item) &&
        PAIRS.every((key) =>
          (item[key] ?? []).every((/** @type {Pair} */ pair) => has(pair, "name", "value")),
        ),
    );
  if (!isWhole) throw new SyntaxError("These are not rows.");
  return isOld ? withCatchAlls(rows) : rows;
}
