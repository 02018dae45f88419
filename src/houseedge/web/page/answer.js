// An answer carries the request that made it. Whether it is current is never stored: each time, that
// request is compared with the one that the screen would make now. An error is held the same way.

import { el, fill, whenChanged } from "./dom.js";
import { changed, draft, isTyping, onChange } from "./draft.js";
import { messageOf } from "./faults.js";
import { showProgress } from "./notices.js";
import { tableFields } from "./options.js";
import { ask, serverBack } from "./server.js";

export class Answer {
  /** Holds a bar while the work is slow. */
  progress = el("div.working");
  #request;
  #send;
  /** @type {{ key: string, opened: number, result: any } | null} */
  #last = null;
  /** @type {{ key: string, fault: Fault } | null} */
  #failure = null;
  /** @type {{ key: string, opened: number, controller: AbortController } | null} */
  #running = null;

  /** @param {() => Job | null} request What the screen asks for now, or null if that is not known. */
  constructor(request, send = ask) {
    this.#request = request;
    this.#send = send;
    onChange(() => this.#running?.opened === draft.opened || this.#stop());
  }

  get #key() {
    const request = this.#request();
    return request && JSON.stringify([draft.opened, request]);
  }

  /** The last good result for this wager, which may be out of date. */
  get result() {
    return this.#last?.opened === draft.opened ? this.#last.result : null;
  }

  get isCurrent() {
    return this.#last?.key === this.#key;
  }

  get isRunning() {
    return this.#running !== null;
  }

  /** Why the screen's request has no result, if it was made and has none. */
  get fault() {
    return this.#failure?.key === this.#key ? this.#failure.fault : null;
  }

  /** Keep up with the screen. Call it at every change. */
  follow() {
    if (this.#running?.key !== this.#key) this.#stop();
    if (!this.fault) this.#failure = null;
    if (!(isTyping() || this.#running || this.#failure || this.isCurrent)) this.ask();
  }

  retry() {
    this.ask();
    changed();
  }

  /** Ask for what is on screen, in place of any request that is running. */
  async ask() {
    const [request, key, opened] = [this.#request(), this.#key, draft.opened];
    if (!request || !key) return;
    this.#stop();
    const controller = new AbortController();
    this.#running = { key, opened, controller };
    this.#failure = null;
    const cancel = () => this.#fail(key, { message: "You cancelled this." });
    const onProgress = showProgress(this.progress, "Working", controller.signal, cancel);
    const { result, error } = await this.#send(request, controller.signal, onProgress);
    if (controller.signal.aborted) return;
    if (error) return this.#fail(key, error);
    this.#stop();
    this.#last = { key, opened, result };
    changed();
  }

  /** @param {string} key @param {Fault} fault */
  async #fail(key, fault) {
    this.#stop();
    const failure = { key, fault };
    this.#failure = failure;
    changed();
    if (!fault.gone) return;
    await serverBack();
    if (this.#failure !== failure) return;
    if (this.fault) this.retry();
    else this.#failure = null;
  }

  #stop() {
    this.#running?.controller.abort();
    this.#running = null;
  }
}

/**
 * An answer on the page: its progress, its result, and a mark whenever that is not the screen's.
 * `update` takes a fault that no field shows, and words for a result that is out of date.
 * @param {Answer} answer
 * @param {(result: any) => Content} draw
 */
export function answerView(answer, draw) {
  const [note, body] = [el("div.stack"), el("div.stack.shown")];
  const drawBody = whenChanged((/** @type {unknown} */ result) => fill(body, result ? draw(result) : null));
  const drawNote = whenChanged((/** @type {Fault | null} */ fault, /** @type {string} */ words) => {
    const again = fault?.field === undefined && el("button", { onclick: () => answer.retry() }, "Try again");
    const about = tableFields().find(({ name }) => `--${name}` === fault?.field); // which is far from here
    fill(
      note,
      fault &&
        el("p.fault.offer", { "data-tone": "error" }, about && `${about.label}: `, messageOf(fault), again),
      words && el("p.fault", { "data-tone": "warning" }, words),
    );
  });
  return {
    node: [answer.progress, note, body],
    update(fault = answer.fault, words = "") {
      const isOutdated = Boolean(answer.result) && !answer.isCurrent;
      drawBody(answer.result);
      drawNote(fault, isOutdated ? words : "");
      body.classList.toggle("outdated", isOutdated);
      for (const button of body.querySelectorAll("button")) button.disabled = isOutdated;
    },
  };
}
