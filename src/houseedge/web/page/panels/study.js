// Any study, built from its declaration: one form, and an answer for each of its sections.

import { analysis, failed, fileText, withTable, withWager } from "../analysis.js";
import { Answer, answerView } from "../answer.js";
import { drawBlocks, grid } from "../blocks.js";
import { drawBoard } from "../board.js";
import { el } from "../dom.js";
import { changed, draft } from "../draft.js";
import { download } from "../files.js";
import { Form } from "../form.js";
import { gamesThatCan } from "../language.js";
import { reprice } from "../opening.js";
import { askedValue, isOffered, requestFields, studyFields } from "../options.js";
import { isWaiting } from "../rows.js";
import { fileName } from "../uploads.js";

/** @returns {Study} */
export const workingStudy = () => ({
  name: "working",
  view: "working",
  group: "Understand",
  label: "The working",
  lead: "From the ways that things can fall to the house edge, a step at a time.",
  games: gamesThatCan("working"),
  fields: [],
  sections: [{ job: "working", uses: [] }],
});

/** @param {Study} study @returns {Panel} */
export function studyPanel(study) {
  const sections = study.sections.map((section) => sectionOf(study, section));
  const key = `${study.name}.mode`;
  const mode = () => (sections.find((each) => each.mode === draft.asked[key]) ?? sections[0]).mode;
  const open = () => sections.filter((each) => each.mode === mode());
  const asking = () => open().find(({ action }) => action);
  const node = el("form.fields", { "data-notes": true });
  node.addEventListener("submit", (event) => {
    event.preventDefault();
    asking()?.want();
  });
  const button = el("button.primary");
  const form = new Form(node, () => draft.asked, `${study.name}.`, button);
  const modes = sections
    .filter((each) => each.mode)
    .map(({ mode = "" }) => {
      const onclick = () => {
        draft.asked[key] = mode;
        changed();
      };
      return el("button", { onclick }, mode);
    });

  /** @param {Field} field @returns {Field} */
  function withChoices(field) {
    /** @type {string[] | undefined} */
    const names = field.choicesFrom && sections[0].answer.result?.[field.choicesFrom];
    return names ? { ...field, choices: names.map((name) => [name, name]) } : field;
  }

  return {
    view: study.view,
    group: study.group,
    label: () => study.label,
    isOffered: () => isOffered(study),
    node: [
      el("p.lead", null, study.lead),
      modes.length > 0 && el("div.switch.modes", { role: "group", "aria-label": "What to find" }, modes),
      study.fields.length > 0 && node,
      sections.map((each) => each.node),
    ],
    update() {
      for (const each of modes) each.setAttribute("aria-pressed", String(each.textContent === mode()));
      for (const each of sections) each.node.hidden = each.mode !== mode();
      for (const section of open()) section.keepUp();
      const action = asking()?.action ?? "";
      if (button.textContent !== action) button.textContent = action;
      button.hidden = !action;
      const fields = studyFields(study).filter(({ name }) => open().some(({ uses }) => uses.includes(name)));
      node.toggleAttribute(
        "data-many",
        fields.filter(({ rare, kind }) => !rare && ["text", "menu"].includes(kind)).length > 4,
      );
      const faults = open().map(({ answer }) => answer.fault);
      form.update(
        fields.map(withChoices),
        faults.find((fault) => fault?.field?.startsWith("--")),
      );
      for (const [n, fault] of faults.entries()) open()[n].draw(fault && form.fieldOf(fault) ? null : fault);
    },
  };
}

/** @param {Study} study @param {Section} section */
function sectionOf(study, section) {
  const { job, title, action, eager, uses, mode } = section;
  const answer = new Answer(request);
  const view = answerView(answer, (result) => [
    drawResult(result, want),
    action && result.hasMemo && memos(),
  ]);
  const isReady = () => study.withoutWager || analysis.isCurrent;
  let wantedOf = 0; // the wager for which the button was pressed, until it can be asked about
  let askedOf = 0;
  let isAwaited = false; // the button was pressed, and its answer has not been shown

  function request() {
    const fields = studyFields(study).filter(({ name }) => uses.includes(name));
    if (!action && fields.some((field) => field.required && !askedValue(study.name, field).trim()))
      return null;
    const values = fields.flatMap((field) => requestFields(study.name, field));
    const asked = { ...Object.fromEntries(values), job };
    const whole = study.withoutWager ? withTable(asked, study.withTerms) : withWager(asked);
    // A field that is ruled out, as the size of the bet is by a log, is left out of the table too.
    for (const { name, atTable } of study.fields) {
      if (atTable && uses.includes(name) && !fields.some((each) => each.name === name))
        delete whole?.table[name];
    }
    return whole;
  }

  /** The buttons are off while the answer is not the screen's, so a memo holds what is shown. */
  function memos() {
    const [subject] = (answer.result.blocks[0].title ?? study.label).split(" · ");
    /** @type {(label: string, memo: string) => Content} */
    const button = (label, memo) => {
      const onclick = () => download({ job, ...request(), memo }, fileName(subject, ` memo${memo}`));
      return el("button", { onclick }, label);
    };
    return el(
      "div.actions",
      null,
      button("Save as a PDF memo", ".pdf"),
      button("Save as a Word memo", ".docx"),
    );
  }

  function want() {
    [wantedOf, isAwaited] = [draft.opened, true];
    changed();
  }

  function keepUp() {
    if (!isReady()) return;
    if (!action) return answer.follow();
    if (wantedOf !== draft.opened && !(eager && askedOf !== draft.opened)) return;
    [wantedOf, askedOf] = [0, draft.opened];
    answer.ask();
  }

  const WAITING = { message: "This waits until the headline shows an edge.", field: "" };

  /** @param {Fault | null} fault */
  function draw(fault) {
    const isBlocked =
      !isReady() &&
      (failed() || isWaiting(draft.rows)) &&
      (wantedOf === draft.opened || !(answer.result || action));
    const words =
      action && !answer.isRunning ? `This answer is for other settings. Press “${action}” again.` : "";
    view.update(fault ?? (isBlocked ? WAITING : null), words);
    if (!isAwaited || answer.isRunning || wantedOf) return;
    isAwaited = false;
    // Bring the answer into view, unless the user has gone on to something else meanwhile.
    if (document.activeElement?.closest(".panel form"))
      node.querySelector(".fault, .shown > *")?.scrollIntoView({ block: "nearest" });
  }

  const node = el("div.stack", null, title && el("h3.rule", null, title), view.node);
  return { answer, action, mode, uses, want, keepUp, draw, node };
}

/**
 * @param {{ [key: string]: any, warnings?: string[], texts?: (string | null)[] }} result
 * @param {() => void} askAgain
 */
function drawResult(result, askAgain) {
  const warnings = (result.warnings ?? []).map((text) => el("p.fault", { "data-tone": "warning" }, text));
  const offers = result.texts && [
    drawBlocks([result.verdict]),
    payTables(result.tables, result.texts, result.added, askAgain),
  ];
  const rest = drawBlocks(result.blocks ?? []);
  return [
    warnings,
    offers,
    result.board
      ? el("div.pair", null, el("div.stack", null, rest), drawBoard("Where it holds", result.board))
      : rest,
  ];
}

/**
 * Each row that comes with a file's text can take the place of the pays, or be added beside them.
 * @param {Grid} tables
 * @param {(string | null)[]} texts
 * @param {{ name: string, texts: (string | null)[] }} added
 * @param {() => void} askAgain
 */
function payTables(tables, texts, added, askAgain) {
  /** @type {(label: string, text: string | null, title: string) => Content} */
  const button = (label, text, title) =>
    text && el("button", { title, onclick: async () => (await reprice(text)) && askAgain() }, label);
  const actions = tables.rows.map((_, n) =>
    texts[n] === fileText()
      ? "In use"
      : [
          button("Apply", texts[n], "Use these pays in place of the present ones"),
          button(`Add as ${added.name}`, added.texts[n], "Keep them in the file as a new pay table"),
        ],
  );
  return grid(tables, actions);
}
