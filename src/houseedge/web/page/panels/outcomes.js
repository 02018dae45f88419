// The outcome table, with where the return comes from and where the wager wins.

import { analysis, withWager } from "../analysis.js";
import { Answer, answerView } from "../answer.js";
import { drawBlocks } from "../blocks.js";
import { drawBoard } from "../board.js";
import { el, fill, whenChanged } from "../dom.js";
import { download } from "../files.js";
import { game } from "../language.js";
import { fileName } from "../uploads.js";

function saveCases() {
  const request = withWager({ job: "cases" });
  if (request) download(request, fileName(analysis.result.name, " best play.csv"));
}

/** @returns {Panel} */
export function outcomesPanel() {
  const [table, chart, more] = [el("div.live.stack.outcomes"), el("div.live.stack"), el("div.live.stack")];
  const understood = new Answer(() => withWager({ job: "understand" }));
  const board = answerView(understood, (result) => drawBoard("Where it wins", result.board));
  const beside = el("div.stack", null, board.node);
  const draw = whenChanged((/** @type {Record<string, Block[]> | null} */ result) => {
    fill(
      table,
      result
        ? drawBlocks(result.outcomes)
        : el("p.hint", null, "The chance and return of each outcome will appear here."),
    );
    if (result?.hasPlay)
      table.firstElementChild?.append(el("button.link.csv", { onclick: saveCases }, "Download every case"));
    fill(chart, drawBlocks(result?.blocks ?? []));
    fill(more, drawBlocks(result?.more ?? []));
  });
  return {
    view: "outcomes",
    group: "Understand",
    label: () => "Outcomes",
    isOffered: () => true,
    node: [table, el("div.pair", null, chart, beside), more],
    update() {
      draw(analysis.result);
      if (analysis.isCurrent && game().can.board) understood.follow();
      board.update();
      beside.hidden = !game().can.board;
    },
  };
}
