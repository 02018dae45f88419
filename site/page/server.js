// The site's back end, in place of the page's own server.js. Jobs run in this browser.

import { byId, el, fill } from "./dom.js";
import { edition } from "./edition.js";
import { keepOffline } from "./offline.js";
import { Pool } from "./pool.js";

const KNOCK = 1000; // milliseconds between tries at a host that has gone; it doubles at each failure
const NO_WEBASSEMBLY =
  "The workbench needs WebAssembly, which this browser lacks or has turned off. Use a recent Chrome, " +
  "Edge, Firefox or Safari, or install houseedge. Any wager in the address is kept.";

const canRun = "WebAssembly" in globalThis && "DecompressionStream" in globalThis && "Worker" in globalThis;
// Two pools, so that a count or an export never holds up the edge.
const [quick, long] = [new Pool(2), new Pool(2)];

const starting = byId("starting");
let hasEdge = false;

/**
 * It never rejects.
 * @param {Job} request
 * @param {AbortSignal} [signal]
 * @param {(progress: Progress) => void} [onProgress]
 * @returns {Promise<Reply>}
 */
export async function ask({ job, ...values }, signal, onProgress) {
  if (!canRun) return { error: { message: NO_WEBASSEMBLY } };
  if (job in edition.answers) return { result: edition.answers[job] };
  /** @type {BlobPart[]} */
  const pieces = [];
  /** @type {import("./pool.js").Listener} */
  function listener({ progress, bytes }) {
    if (progress) onProgress?.(progress);
    if (bytes) pieces.push(Uint8Array.from(atob(bytes), (c) => c.charCodeAt(0)));
  }
  const pool = edition.longJobs.includes(job) ? long : quick;
  const { result, error } = await pool.work(JSON.stringify([job, values]), listener, signal);
  if (signal?.aborted) return {};
  starting.remove();
  if (!error?.gone) quick.onStart = () => {};
  if (job === "headline" && !hasEdge) keepOffline(); // not sooner, or it would slow the first edge
  hasEdge ||= job === "headline";
  return error ? { error: withCommand(error) } : { result, pieces };
}

/** @param {Fault & { command?: string }} fault */
function withCommand({ command, ...fault }) {
  if (!command) return fault;
  const saved = /\b(wager|strategy)\.toml\b/.exec(command);
  const start = edition.source ? `uvx --from git+${edition.source} ` : "";
  const step = saved ? `Save the ${saved[1]} as ${saved[0]}, and there run` : "There, run";
  return { ...fault, message: `${fault.message} ${step}: ${start}${command}` };
}

/** @type {Promise<void> | null} */
let knocking = null;
let pause = KNOCK;

/** Resolves when a download that failed is worth trying again. */
export function serverBack() {
  knocking ??= (async () => {
    do await new Promise((resolve) => setTimeout(resolve, pause));
    while (!(await fetch("./", { method: "HEAD", cache: "no-store" }).catch(() => null)));
    pause = Math.min(2 * pause, 60 * KNOCK);
    knocking = null;
  })();
  return knocking;
}

/** Where a copied link leads, and who can open it there. */
export const linked = {
  address: edition.address ?? location.href,
  reach: edition.address
    ? `at ${edition.address}, with nothing to install`
    : "for anyone who can reach this site",
};

/** The page is drawn at once, and a notice tells how the start is going until the first job is done. */
function startPython() {
  const [label, bar] = [el("span"), el("progress", { "aria-label": "Progress" })];
  /** @param {Progress} progress */
  function show({ stage, share }) {
    label.textContent = `${stage}…`;
    bar.hidden = share === null; // with no graphics card, a bar that only animates slows the start
    bar.setAttribute("value", String(share ?? 1));
    if (!starting.isConnected) byId("notices").append(starting);
  }
  fill(starting, el("div.progress", null, label, bar));
  show({ stage: "Starting Python", share: null });
  quick.onStart = ({ progress, error }) => {
    if (error) starting.remove();
    else show(progress ?? { stage: "Opening the wager", share: null });
  };
  quick.start();
}

if (canRun) startPython();
else starting.remove();
