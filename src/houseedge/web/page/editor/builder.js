// Building a condition from menus. Each line is a subject, a verb and a choice.

import { dialect } from "../analysis.js";
import { all, dialog, el, fill, icon, input, labelled, removeButton, select } from "../dom.js";
import { game } from "../language.js";

/** @typedef {{ subject: number, verb: number, choice: number, typed?: string }} Line */

const FIRST = { subject: 0, verb: 0, choice: 0 };

const PAYS = ["lose", "push", "1 to 2", "1 to 1", "6 to 5", "3 to 2"].concat(
  [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 15, 20, 25, 30, 35, 40, 50, 75, 100, 150, 200, 250, 500, "1,000"].map(
    (win) => `${win} to 1`,
  ),
);

/** @returns {Menu[]} For this wager's dice or cards, once the server has said. */
const currentMenus = () => dialect.result?.menus ?? game().menus;

/** @type {(labels: string[]) => Choice[]} */
const numbered = (labels) => labels.map((label, n) => [String(n), label]);

/**
 * Calls `done` with the condition, the same in words, and the pay. A question is given no pay.
 * @param {{ when: string, pays?: string }} row
 * @param {(built: { when: string, words: string, pays: string }) => unknown} done
 */
export function build({ when, pays }, done) {
  const menus = currentMenus();
  let { joiner, lines, comment } = readBack(menus, when);
  const asRead = JSON.stringify([joiner, lines]);
  const list = el("div.clauses");
  const preview = el("code");
  const join = select(
    [
      ["and", "all of these are true"],
      ["or", "any of these is true"],
    ],
    joiner,
    {
      "aria-label": "All or any",
      onchange() {
        joiner = join.value;
        draw();
      },
    },
  );
  const pay = input({ value: pays || "1 to 1", list: "usual-pays" });
  const usual = el(
    "datalist",
    { id: "usual-pays" },
    PAYS.map((value) => el("option", { value })),
  );

  function code() {
    if (when.trim() && JSON.stringify([joiner, lines]) === asRead) return when;
    return lines.map((line) => codeOf(menus, line, lines.length > 1)).join(` ${joiner} `) + comment;
  }

  /** @param {[number, string]} [focus] A line, and the name of one of its menus. */
  function draw(focus) {
    fill(
      list,
      lines.map((line, n) =>
        el(
          "div.clause",
          { role: "group", "aria-label": `Test ${n + 1}` },
          line.typed ? el("code", null, line.typed) : choosers(menus, line, (name) => draw([n, name])),
          removeButton("Remove this test", () => remove(n), { disabled: lines.length === 1 }),
        ),
      ),
    );
    preview.textContent = code();
    if (focus) (all(list.children[focus[0]], `[aria-label=${focus[1]}]`)[0] ?? join).focus();
  }

  /** @param {number} n */
  function remove(n) {
    lines.splice(n, 1);
    draw([0, "Subject"]);
  }

  function add() {
    lines.push({ ...FIRST });
    draw([lines.length - 1, "Subject"]);
  }

  function use() {
    node.close();
    done({ when: code(), words: inWords(menus, lines, joiner), pays: pay.value });
  }

  const node = dialog(
    "builder",
    "Build a condition",
    el("p.sentence", null, "When ", join),
    list,
    el("button.add", { onclick: add }, icon("plus"), "Add a test"),
    el("div.preview", null, el("span.eyebrow", null, "As a condition"), preview),
    el(
      "footer",
      null,
      pays !== undefined && [labelled("Pays", pay), usual],
      el("button", { onclick: () => node.close() }, "Cancel"),
      el("button.primary", { onclick: use }, "Use this"),
    ),
  );
  draw([0, "Subject"]);
}

/** @param {Menu[]} menus @param {Line} line @param {(name: string) => void} redraw */
function choosers(menus, line, redraw) {
  const { verbs } = menus[line.subject];
  /** @type {(name: string, key: "subject" | "verb" | "choice") => Attributes} */
  const listening = (name, key) => ({
    "aria-label": name,
    onchange: ({ target }) => {
      if (key === "subject") Object.assign(line, { verb: 0, choice: 0 });
      line[key] = Number(target.value);
      redraw(name);
    },
  });
  const groups = [...new Set(menus.map((menu) => menu.group))];
  const subject = el(
    "select",
    listening("Subject", "subject"),
    groups.map((label) =>
      el(
        "optgroup",
        { label },
        menus.map(
          (menu, n) =>
            menu.group === label && el("option", { value: n, selected: n === line.subject }, menu.label),
        ),
      ),
    ),
  );
  const choices = verbs[line.verb].choices.map(([label]) => label);
  return [
    subject,
    select(numbered(verbs.map((verb) => verb.label)), String(line.verb), listening("Verb", "verb")),
    select(numbered(choices), String(line.choice), listening("Choice", "choice")),
  ];
}

/** @param {Menu[]} menus @param {Line} line @param {boolean} amongOthers */
function codeOf(menus, line, amongOthers) {
  if (line.typed) return amongOthers && /\b(or|if)\b/i.test(line.typed) ? `(${line.typed})` : line.typed;
  return menus[line.subject].verbs[line.verb].choices[line.choice][1];
}

/** @param {Menu[]} menus @param {Line[]} lines @param {string} joiner */
function inWords(menus, lines, joiner) {
  if (lines.some((line) => line.typed)) return "";
  const words = lines
    .map(({ subject, verb, choice }, n) => {
      const { label, verbs } = menus[subject];
      return `${n ? label.replace(/^The /, "the ") : label} ${verbs[verb].label} ${verbs[verb].choices[choice][0]}`;
    })
    .join(` ${joiner} `);
  return words.length > 200 ? "" : words;
}

/**
 * The menus that spell this condition. One that they cannot spell stays as it was typed. A comment
 * at its end is set apart, to go after any test that is added.
 * @param {Menu[]} menus
 * @param {string} when
 * @returns {{ joiner: string, lines: Line[], comment: string }}
 */
function readBack(menus, when) {
  const known = new Map();
  for (const [subject, { verbs }] of menus.entries()) {
    for (const [verb, { choices }] of verbs.entries()) {
      for (const [choice, [, code]] of choices.entries()) {
        if (!known.has(code)) known.set(code, { subject, verb, choice });
      }
    }
  }
  const parts = when.trimEnd().split("\n");
  let end = parts.length - 1; // the last line that has more than a comment
  while (end > 0 && /^\s*(#|$)/.test(parts[end])) end--;
  const typed = [...parts.slice(0, end), parts[end].split("#")[0]].join("\n").trimEnd();
  const comment = when.trimEnd().slice(typed.length).replace(/^#/, "  #");
  const text = typed.trim().replace(/\s+/g, " ");
  if (!text) return { joiner: "and", lines: [{ ...FIRST }], comment };
  for (const joiner of ["and", "or"]) {
    const codes = text.split(new RegExp(` ${joiner} (?![^(]*(?:\\([^()]*\\))?\\))`));
    if (codes.every((code) => known.has(code)))
      return { joiner, lines: codes.map((code) => ({ ...known.get(code) })), comment };
  }
  return { joiner: "and", lines: [{ ...FIRST, typed }], comment };
}

/**
 * The name that the builder would give this condition, if it could have built it.
 * @param {string} when
 */
export function wordsFor(when) {
  const { joiner, lines } = readBack(currentMenus(), when);
  return when.trim() ? inWords(currentMenus(), lines, joiner) : "";
}
