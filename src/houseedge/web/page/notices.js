// Short messages at the foot of the page, and the bar that shows slow work.

import { byId, el, fill, iconButton } from "./dom.js";
import { messageOf } from "./faults.js";
import { serverBack } from "./server.js";

const SHOWN = 8000; // milliseconds; an error or a warning stays until it is dismissed or replaced
const PATIENCE = 400; // milliseconds of work before a bar is worth drawing

/** @type {HTMLElement | undefined} */
let last;

/**
 * Takes the place of the last notice. With no text, it only clears that.
 * @param {string} [text]
 * @param {"error" | "warning"} [tone]
 */
export function notify(text, tone) {
  last?.remove();
  if (!text) return;
  const notice = el("div.notice", { "data-tone": tone }, el("span", null, text));
  notice.append(iconButton("close", "Dismiss", () => notice.remove()));
  byId("notices").append(notice);
  last = notice;
  if (!tone) setTimeout(() => notice.remove(), SHOWN);
}

/**
 * Tell of a request that failed, if it did. A notice that the server has gone ends when it is back.
 * @param {Fault | undefined} fault
 * @param {string} [outcome] What did not happen, as a sentence.
 */
export async function complain(fault, outcome = "") {
  notify(fault && `${outcome} ${messageOf(fault)}`.trim(), "error");
  const notice = last;
  if (!fault?.gone) return;
  await serverBack();
  if (notice?.isConnected) notify(`${outcome} The workbench is back, so you can try again.`.trim());
}

/**
 * Fills `node` with a bar and a Cancel button, shown if the work lasts until `signal` is aborted.
 * @param {HTMLElement} node
 * @param {string} stage
 * @param {AbortSignal} signal
 * @param {() => void} cancel
 * @returns {(progress: Progress) => void}
 */
export function showProgress(node, stage, signal, cancel) {
  const label = el("span", null, `${stage}…`);
  const bar = el("progress", { "aria-label": "Progress" });
  const shown = el(
    "div.progress",
    null,
    label,
    bar,
    el("button", { type: "button", onclick: cancel }, "Cancel"),
  );
  const timer = setTimeout(() => fill(node, shown), PATIENCE);
  signal.addEventListener("abort", () => {
    clearTimeout(timer);
    shown.remove();
  });
  return ({ stage, share }) => {
    label.textContent = `${stage}…`;
    if (share === null) bar.removeAttribute("value");
    else bar.setAttribute("value", String(share));
  };
}
