// Opening and saving. What is saved is what was on screen at the click, or nothing.

import { analysis, wholeFile } from "./analysis.js";
import { byId, dialog, el } from "./dom.js";
import { draft, onChange } from "./draft.js";
import { Form } from "./form.js";
import { game, language } from "./language.js";
import { link } from "./link.js";
import { complain, notify, showProgress } from "./notices.js";
import { open } from "./opening.js";
import { requestFields, tableInWords, tableOptions } from "./options.js";
import { isWaiting } from "./rows.js";
import { ask, linked } from "./server.js";
import { fileName, pickFile, readFile, save } from "./uploads.js";
import { outdatedWordings } from "./wordings.js";

export function startFiles() {
  /** @type {(id: string, action: () => unknown) => void} */
  const click = (id, action) => byId(id).addEventListener("click", action);
  click("open", async () => openFile(await pickFile(".toml,.txt")));
  click("save-wager", saveWager);
  click("save-workbook", () => saveDocument({ job: "workbook" }, ".xlsx"));
  click("save-summary", () => saveDocument({ job: "workbook", summary: "yes" }, " summary.xlsx"));
  click("save-report", saveReport);
  click("copy-link", copyLink);
  onChange(() => byId("save-summary").toggleAttribute("hidden", !game().can.summary));

  addEventListener(
    "dragover",
    (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
  );
  addEventListener("drop", async (event) => {
    const dropped = event.dataTransfer?.files[0];
    if (!dropped) return;
    event.preventDefault();
    const file = await readFile(dropped);
    if (file) openFile(file);
  });
}

/** @param {{ content: string, name: string }} file */
const openFile = ({ content, name }) => open({ file: content, file_name: name });

/** @param {string} ending */
const nameFor = (ending) =>
  fileName(draft.rows?.name || (analysis.isCurrent ? analysis.result.name : ""), ending);

async function saveWager() {
  const [name, table] = [nameFor(".toml"), tableInWords()];
  const { text, error } = await wholeFile();
  if (text === undefined) return refuse(name, error);
  save([text], name);
  notify(table && `The file holds the wager, but not the table (${table}). A link holds both.`, "warning");
}

/** @type {Field} */
const KIND = {
  name: "suffix",
  label: "Save as",
  kind: "menu",
  default: ".pdf",
  choices: [
    [".pdf", "PDF, to print or submit"],
    [".docx", "Word, to edit"],
  ],
};

/** Asks first for what its cover says, and about any words that were written for another wager. */
async function saveReport() {
  const { text, error } = await finishedFile();
  if (text === undefined) return refuse(nameFor(".pdf"), error);
  const outdated = outdatedWordings((await ask({ job: "read", text })).result?.wordings);
  const node = el("form.fields", { id: "cover" });
  const form = new Form(node, () => draft.asked, "report.", null, "The cut card, and sections to leave out");
  const question = outdated.length > 0 && [
    el("p", null, "The report prints these words as they stand. Are they still true?"),
    el(
      "ul.doubts",
      null,
      outdated.map(({ message, text }) =>
        el("li.fault", { "data-tone": "warning" }, message, el("q", null, text)),
      ),
    ),
  ];
  const footer = el(
    "footer",
    null,
    question && el("button", { onclick: () => asking.close() }, "Go back and edit"),
    el("button.primary", { form: "cover" }, question ? "Save the report anyway" : "Save the report"),
  );
  const asking = dialog("cover", "Report", question, node, footer);
  const fields = [KIND, ...language.report.filter(({ games }) => games?.includes(draft.game) ?? true)];
  form.update(fields, null);
  node.querySelector("input")?.focus();
  node.addEventListener("submit", (event) => {
    event.preventDefault();
    asking.close();
    const cover = Object.fromEntries(fields.flatMap((field) => requestFields("report", field)));
    saveDocument({ ...cover, job: "report" }, cover.suffix, fields);
  });
}

/** @returns {ReturnType<typeof wholeFile>} The file, if the wager has figures to write. */
async function finishedFile() {
  return isWaiting(draft.rows) ? { error: { message: "Say first when the wager wins." } } : wholeFile();
}

/** @param {Job} request @param {string} ending @param {Field[]} [fields] */
async function saveDocument(request, ending, fields) {
  const [name, table] = [nameFor(ending), tableOptions()];
  const { text, error } = await finishedFile();
  return text === undefined ? refuse(name, error) : download({ ...request, text, table }, name, fields);
}

/** @param {Job} request One that answers with a file. @param {string} name @param {Field[]} fields Those that it was made from. */
export async function download(request, name, fields = []) {
  const [node, controller] = [el("div.notice.working"), new AbortController()];
  byId("notices").append(node);
  const onProgress = showProgress(node, `Writing ${name}`, controller.signal, () => controller.abort());
  const { result, pieces = [], error } = await ask(request, controller.signal, onProgress);
  controller.abort();
  node.remove();
  const about = fields.find((field) => `--${field.name}` === error?.field);
  if (error) refuse(name, about ? { message: `${about.label}: ${error.message}` } : error);
  if (!result) return;
  save(pieces, name);
  notify(result.warnings.join(" "), "warning");
}

/** @type {(name: string, fault?: Fault) => void} */
const refuse = (name, fault) => complain(fault, `${name} was not saved.`);

async function copyLink() {
  try {
    await navigator.clipboard.writeText(new URL(link(), linked.address).href);
    notify(`Link copied. It opens this wager ${linked.reach}.`);
  } catch {
    notify("Copy the address from the browser’s address bar. It holds the whole wager.");
  }
}
