// Starts each part of the page, then opens the wager that the address holds.

import { startAddress } from "./address.js";
import { startAnalysis } from "./analysis.js";
import { browse } from "./catalogue.js";
import { all, byId, el, fill, guardDoubleClicks } from "./dom.js";
import { draft } from "./draft.js";
import { startEditor } from "./editor/wager.js";
import { startFiles } from "./files.js";
import { startHeadline, startTable } from "./headline.js";
import { language } from "./language.js";
import { notify } from "./notices.js";
import { open, startOpening } from "./opening.js";
import { dealPanel } from "./panels/deal.js";
import { outcomesPanel } from "./panels/outcomes.js";
import { studyPanel, workingStudy } from "./panels/study.js";
import { ask, serverBack } from "./server.js";
import { startTabs } from "./tabs.js";
import { startWordings } from "./wordings.js";

function startMenus() {
  byId("browse").addEventListener("click", browse);
  fill(
    byId("new"),
    Object.values(language.games).map(({ label, blank, blankInSteps }) => [
      el("button", { onclick: () => open({ text: blank }) }, `${label} wager`),
      blankInSteps &&
        el("button", { onclick: () => open({ text: blankInSteps }) }, `${label} dealt in steps`),
    ]),
  );
  for (const menu of all(document, ".menu")) {
    const close = () => {
      menu.removeAttribute("open");
      menu.querySelector("summary")?.focus();
    };
    menu.querySelector("div")?.addEventListener("click", close);
    menu.addEventListener("keydown", (event) => event.key === "Escape" && close());
    for (const name of ["pointerdown", "focusin"]) {
      addEventListener(name, (event) => event.composedPath().includes(menu) || menu.removeAttribute("open"));
    }
  }
}

async function start() {
  const { result, error } = await ask({ job: "language" });
  notify(error?.message, "error");
  if (error?.gone) serverBack().then(start);
  if (!result) return;
  Object.assign(language, result);
  draft.game = Object.keys(language.games)[0];
  guardDoubleClicks();
  startAnalysis(); // first, since the others draw what it finds
  startWordings();
  startEditor();
  startTable();
  startHeadline();
  startTabs([outcomesPanel(), dealPanel(), ...[workingStudy(), ...language.studies].map(studyPanel)]);
  startFiles();
  startMenus();
  startAddress();
  await startOpening();
}

start();
