// The outcome table, with where the return comes from and where the wager wins.

import { analysis, withWager } from "../analysis.js";
import { Answer, answerView } from "../answer.js";
import { drawBlocks } from "../blocks.js";
import { drawBoard } from "../board.js";
import { el, fill, whenChanged } from "../dom.js";
import { game } from "../language.js";

/** @returns {Panel} */
export function outcomesPanel() {
  const [table, chart, more] = [el("div.live.stack.outcomes"), el("div.live.stack"), el("div.live.stack")];
  const understood = new Answer(() => withWager({ job: "understand" }));
  const board = answerView(understood, (result) => drawBoard("Where it wins", result.board));
  const draw = whenChanged((/** @type {Record<string, Block[]> | null} */ result) => {
    fill(
      table,
      result
        ? drawBlocks(result.outcomes)
        : el("p.hint", null, "The chance and return of each outcome will appear here."),
    );
    fill(chart, drawBlocks(result?.blocks ?? []));
    fill(more, drawBlocks(result?.more ?? []));
  });
  return {
    view: "outcomes",
    group: "Understand",
    label: () => "Outcomes",
    isOffered: () => true,
    node: [table, el("div.pair", null, chart, el("div.stack", null, board.node)), more],
    update() {
      draw(analysis.result);
      if (analysis.isCurrent && game().can.board) understood.follow();
      board.update();
    },
  };
}
