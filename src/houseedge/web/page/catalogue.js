// The catalogue, searched as one types.

import { all, dialog, el, fill, input, isComposing, select } from "./dom.js";
import { gameChoices } from "./language.js";
import { open } from "./opening.js";
import { ask, serverBack } from "./server.js";

/** @typedef {{ id: string, name: string, game: string, description: string, nicknames: string, edge: string }} Entry */

const NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");
const NOISE = ["bet", "the"];

/** @type {Entry[]} */
let entries = [];

/** @param {string} text Its words and numbers, without case, accents or apostrophes. */
const wordsOf = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}'’‘`]/gu, "")
    .match(/\p{L}+|\p{N}+/gu) ?? [];

/** @param {string} word The word, and the number that it spells or begins to spell. */
function spellings(word) {
  const numbers = NUMBERS.filter((number) => word.length > 2 && number.startsWith(word));
  return [word, ...numbers.map((number) => String(NUMBERS.indexOf(number)))];
}

/** @param {string} typed The entries that have every word, those named most like them first. */
function matching(typed) {
  const wanted = wordsOf(typed)
    .filter((word) => !NOISE.includes(word))
    .map(spellings);
  /** @param {string[]} texts A typed word may run on into the next, as "sicbo" does. */
  const has = (...texts) => {
    const words = wordsOf(texts.join(" ")).map((word, n, all) => word + (all[n + 1] ?? ""));
    return wanted.every((starts) => starts.some((start) => words.some((word) => word.startsWith(start))));
  };
  /** @param {Entry} entry */
  function rank({ name, nicknames }) {
    if (wanted.length && has(name)) return name.length;
    return wanted.length && has(nicknames) ? 1000 + nicknames.length : Number.MAX_SAFE_INTEGER;
  }
  return entries
    .filter(({ id, name, nicknames, description }) => has(id, name, nicknames, description))
    .sort((a, b) => rank(a) - rank(b));
}

export async function browse() {
  const search = input({
    type: "search",
    "aria-label": "Search the catalogue",
    placeholder: "Search by name, or by what wins",
  });
  const list = el("div.entries", null, el("p.hint", null, "Working out each edge…"));
  const game = select([["", "All games"], ...gameChoices()], "", { "aria-label": "Game" });
  const node = dialog("catalogue", "Catalogue", el("div.searching", null, search, game), list);
  search.focus();

  /** @param {Entry} entry */
  function button({ id, name, description, edge }) {
    const onclick = () => {
      node.close();
      open({ id });
    };
    return el(
      "button.entry",
      { onclick },
      el("strong", null, name),
      el("span.figure", null, edge),
      el("small", null, description),
    );
  }

  function draw() {
    const found = matching(search.value).filter((entry) => !game.value || entry.game === game.value);
    const sections = [...new Set(found.map((entry) => entry.game))].map((each) =>
      el(
        "section",
        null,
        el("h3.eyebrow", null, el("span", null, each), el("span", null, "House edge")),
        found.filter((entry) => entry.game === each).map(button),
      ),
    );
    fill(
      list,
      sections,
      !found.length &&
        el("p.hint", null, "No wager matches. Try fewer words, or choose New to write your own."),
    );
  }

  node.addEventListener("keydown", (event) => {
    if (isComposing(event)) return;
    const stops = [search, ...all(list, "button")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && event.target !== game)
      stops[stops.indexOf(/** @type {HTMLElement} */ (event.target)) + step]?.focus();
    else if (event.key === "Enter" && event.target === search) stops[1]?.click();
    else return;
    event.preventDefault();
  });

  while (!entries.length && node.isConnected) {
    const { result, error } = await ask({ job: "catalogue" });
    entries = result?.entries ?? [];
    if (!error) break;
    fill(list, el("p.fault", { "data-tone": "error" }, error.message));
    if (!error.gone) return;
    await serverBack();
  }
  node.addEventListener("input", draw);
  draw();
}
