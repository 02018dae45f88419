// A bet played out by hand, a card or a die at a time, over as many rounds as it stays up.

import { failed, withTable, withWager } from "../analysis.js";
import { Answer, answerView } from "../answer.js";
import { el, fill, whenChanged } from "../dom.js";
import { changed, draft } from "../draft.js";
import { isInWager, messageOf } from "../faults.js";
import { game } from "../language.js";
import { complain } from "../notices.js";
import { tableOptions } from "../options.js";
import { isWaiting } from "../rows.js";
import { ask } from "../server.js";

/** @typedef {{ name: string, cards: { rank: string, suit: string }[], total: string, places: number }} Side */
/** @typedef {{ sides: Side[], reasons: string[], earlier: string[], verdict: string, tone: string, hasSuits: boolean }} Deal */

/** @type {Options} */
const SUITS = { hearts: "♥", diamonds: "♦", clubs: "♣", spades: "♠" };

/** @returns {Panel} */
export function dealPanel() {
  /** @type {{ at: string, cards: string[] }} The cards or the dice since the bet was made. */
  let dealt = { at: "", cards: [] };
  let refusal = { of: "", message: "" };
  let queue = Promise.resolve();
  let suit = "";
  // Another shoe, or other dice, may not hold what was dealt.
  const here = () => JSON.stringify([draft.opened, draft.game, draft.keys, tableOptions(false)]);
  const cards = () => (dealt.at === here() ? dealt.cards : []);
  // Cards can be dealt with no wager to settle, while it is still being written.
  const hasWager = () => !(isWaiting(draft.rows) || isInWager(failed()?.fault ?? { message: "" }));
  const request = () => (hasWager() ? withWager : withTable)({ job: "deal", cards: cards() });
  const bet = new Answer(request);
  const view = answerView(bet, drawDeal);
  const [prompt, choices, trouble] = [el("span"), el("div.choices"), el("div.stack")];

  /** @param {string} next "any", a card or a face, "winner", or blank to clear the table. */
  async function deal(next) {
    const [asked, at] = [request(), here()];
    const { result, error } = asked
      ? await ask({ ...asked, next, cards: next ? cards() : [] })
      : { error: { message: "The wager is still being read. Try again." } };
    if (result) dealt = { at, cards: result.cards };
    if (error?.gone) complain(error);
    refusal = { of: JSON.stringify(request()), message: error && !error.gone ? messageOf(error) : "" };
    changed();
    if (result) trouble.parentNode?.querySelector(".felt")?.scrollIntoView({ block: "nearest" });
  }

  /** @type {(name: string, next: () => string, label?: string) => HTMLElement} */
  const button = (name, next, label) => {
    const onclick = () => {
      const wanted = next();
      queue = queue.then(() => deal(wanted)); // in turn, so that quick clicks each deal a card
    };
    return el(name, { onclick }, label);
  };
  const [any, winner] = [button("button.primary", () => "any"), button("button", () => "winner")];

  const suits = [["", "Any suit"], ...Object.entries(SUITS)].map(([name, sign]) => {
    const onclick = () => {
      suit = name;
      changed();
    };
    return el("button", { "data-suit": name, "aria-label": name || sign, onclick }, sign);
  });

  const drawLabels = whenChanged((/** @type {Game["deal"]} */ labels, /** @type {boolean} */ isChoice) => {
    fill(any, isChoice ? "Make the best choice" : labels?.any_piece);
    fill(winner, labels?.winner);
  });
  const drawChoices = whenChanged((/** @type {string} */ listed, /** @type {boolean} */ hasSuits) =>
    fill(
      choices,
      hasSuits && el("div.switch", { role: "group", "aria-label": "Its suit" }, suits),
      listed
        .split(" ")
        .map((each) => each && button("button", () => each + (hasSuits ? suit.slice(0, 1) : ""), each)),
    ),
  );
  const drawTrouble = whenChanged((/** @type {string} */ message) =>
    fill(trouble, message && el("p.fault", { "data-tone": "error" }, message)),
  );

  return {
    view: "deal",
    group: "Play",
    label: () => game().deal?.tab ?? "",
    isOffered: () => game().can.deal,
    node: [
      el(
        "div.actions",
        null,
        any,
        winner,
        button("button", () => "", "Clear"),
      ),
      el("div.ranks", { role: "group", "aria-label": "Choose what comes next" }, prompt, choices),
      trouble,
      el("div.stack", { "aria-live": "polite" }, view.node),
    ],
    update() {
      bet.follow();
      view.update();
      const { next, choices = [], hasSuits = false, isChoice = false } = bet.result ?? {};
      drawLabels(game().deal, isChoice);
      drawChoices(choices.join(" "), hasSuits && !isChoice);
      for (const each of suits) each.setAttribute("aria-pressed", String(each.dataset.suit === suit));
      fill(prompt, bet.result && `Or choose ${next || "how the next bet starts"}:`);
      drawTrouble(refusal.of === JSON.stringify(request()) ? refusal.message : "");
    },
  };
}

/** @param {Deal} deal */
function drawDeal({ sides, reasons, earlier, verdict, tone, hasSuits }) {
  return [
    el(hasSuits ? "div.felt" : "div.felt.thrown", null, sides.map(drawSide)),
    el(
      "div.story",
      null,
      verdict && el("p.verdict", { "data-tone": tone || undefined }, verdict),
      reasons.map((reason) => el("p", null, reason)),
      earlier.length > 0 && [
        el("h3", null, "Earlier in this bet"),
        el(
          "ol.earlier",
          null,
          earlier.map((result) => el("li", null, result)),
        ),
      ],
    ),
  ];
}

/** @param {Side} side */
function drawSide({ name, cards, total, places }) {
  const faces = cards.map(({ rank, suit }) =>
    el(
      "span.face",
      { role: "img", "data-suit": suit, "aria-label": suit ? `${rank} of ${suit}` : rank },
      rank,
      suit && el("i", null, SUITS[suit]),
    ),
  );
  return el(
    "section.side",
    { "aria-label": name },
    el("h3", null, name, total && el("b", { "aria-label": `total ${total}` }, total)),
    el(
      "div.cards",
      null,
      faces,
      Array.from({ length: places - cards.length }, () => el("span.place")),
    ),
  );
}
