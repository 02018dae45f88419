// A few Web Workers, each doing one job at a time. To cancel a job is to end its worker.

import { DownloadError, download } from "./downloads.js";
import { edition } from "./edition.js";
import { trusted } from "./offline.js";

const GRACE = 1000; // milliseconds for an abandoned job to end by itself, which is cheaper than a new worker
const PATIENCE = 1000; // milliseconds that a job waits for a busy worker before another is started

const OLD_BROWSER =
  "This browser could not start the workbench’s WebAssembly. Use a recent Chrome, Edge, Firefox or " +
  "Safari, or close other tabs. Your work is kept here.";
const STOPPED =
  "The work was stopped: the browser may have run out of memory. Ask for less. Your work is kept here.";

const NO_SCRIPT = {
  message: "A part of the page could not be downloaded. Check the connection, or reload: your work is kept.",
  gone: true,
};

/** @typedef {{ progress?: Progress, bytes?: string, needs?: string, crash?: string, result?: unknown, error?: Fault & { spent?: boolean } }} Message */
/** @typedef {(message: Message) => void} Listener */
/** @typedef {{ request: string, listener: Listener, signal?: AbortSignal, since: number, resolve: (last: Message) => void }} Task */

class Python {
  #worker = new Worker(trusted("worker.js"), { type: "module" });
  #parts = new Set();
  /** @type {Listener} */
  #hear = () => {};
  isEnded = false;
  /** @type {Listener} */
  #onEnd = () => {};
  /** @type {Promise<Message>} */
  #ended = new Promise((resolve) => {
    this.#onEnd = resolve;
  });

  constructor() {
    this.#worker.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    // Only a script that did not arrive fails with no message.
    this.#worker.onerror = ({ message }) => this.end(message ? { crash: message } : { error: NO_SCRIPT });
  }

  /**
   * The job's last message. With no request, this only starts Python.
   * @param {string} request
   * @param {Listener} listener
   * @returns {Promise<Message>}
   */
  work(request, listener) {
    return Promise.race([this.#work(request, listener), this.#ended]);
  }

  /** @param {string} request @param {Listener} listener @returns {Promise<Message>} */
  async #work(request, listener) {
    let wanted = this.#parts.size ? [] : edition.first;
    for (;;) {
      const parts = await download(wanted, (progress) => listener({ progress })).catch((error) => error);
      if (parts instanceof DownloadError) return { error: { message: parts.message, gone: parts.mayMend } };
      for (const name of wanted) this.#parts.add(name);
      if (wanted.length)
        listener({ progress: { stage: request ? "Working" : "Starting Python", share: null } });
      const last = await this.#send(parts, request, listener);
      if (last.crash || last.error?.spent) this.end(last);
      if (!last.needs) return last;
      wanted = [last.needs];
    }
  }

  /** @param {Message} last What any job that it is doing is told. */
  end(last = { crash: "ended" }) {
    this.isEnded = true;
    this.#worker.terminate();
    this.#onEnd(last);
  }

  /** @param {unknown} parts @param {string} request @param {Listener} listener @returns {Promise<Message>} */
  #send(parts, request, listener) {
    const unfetched = Object.entries(edition.parts)
      .filter(([name]) => !this.#parts.has(name))
      .flatMap(([name, { modules }]) => modules.map((module) => [module, name]));
    return new Promise((resolve) => {
      this.#hear = (message) => (message.progress || message.bytes ? listener(message) : resolve(message));
      this.#worker.postMessage({ parts, request, unfetched: JSON.stringify(Object.fromEntries(unfetched)) });
    });
  }
}

export class Pool {
  #size;
  #busy = 0;
  /** @type {Python[]} A stack: the worker used last remembers the last tally. */
  #idle = [];
  /** @type {Task[]} */
  #waiting = [];
  /** @type {Promise<void> | null} */
  #starting = null;
  /** @type {Listener} Hears how a worker's start is going. */
  onStart = () => {};

  /** @param {number} size */
  constructor(size) {
    this.#size = size;
  }

  /**
   * The job's last message. Those before it go to the listener.
   * @param {string} request
   * @param {Listener} listener
   * @param {AbortSignal} [signal]
   * @returns {Promise<Message>}
   */
  work(request, listener, signal) {
    return new Promise((resolve) => {
      signal?.addEventListener("abort", () => resolve({}));
      if (signal?.aborted) return resolve({});
      if (this.#busy >= this.#size)
        listener({ progress: { stage: "Waiting for other work to finish", share: null } });
      this.#waiting.push({ request, listener, signal, since: performance.now(), resolve });
      this.#assign();
    });
  }

  /** Start a worker, unless one is starting. If that fails, so do the jobs that have no other. */
  start() {
    this.#starting ??= (async () => {
      const python = new Python();
      const last = await python.work("", (message) => {
        this.onStart(message);
        for (const { listener } of this.#waiting) listener(message);
      });
      const error = last.crash ? { message: OLD_BROWSER } : last.error;
      this.#starting = null;
      this.onStart({ error });
      if (error) {
        python.end();
        if (!this.#busy) for (const { resolve } of this.#waiting.splice(0)) resolve({ error });
        return;
      }
      this.#idle.unshift(python);
      this.#assign();
    })();
    return this.#starting;
  }

  #assign() {
    this.#waiting = this.#waiting.filter(({ signal }) => !signal?.aborted);
    for (const task of this.#waiting.splice(0, this.#idle.length)) this.#run(task);
    if (!this.#waiting.length || this.#busy >= this.#size) return;
    const left = this.#busy && this.#waiting[0].since + PATIENCE - performance.now();
    if (left > 0) setTimeout(() => this.#assign(), left);
    else this.start();
  }

  /** @param {Task} task */
  async #run({ request, listener, signal, resolve }) {
    const python = /** @type {Python} */ (this.#idle.pop());
    let timer = 0;
    const abandon = () => {
      timer = setTimeout(() => python.end(), GRACE);
    };
    this.#busy++;
    signal?.addEventListener("abort", abandon);
    const last = await python.work(request, listener);
    signal?.removeEventListener("abort", abandon);
    clearTimeout(timer);
    this.#busy--;
    if (!python.isEnded) this.#idle.push(python);
    else if (!this.#idle.length) this.start(); // so that the next job need not wait for it
    resolve(last.crash ? { error: { message: STOPPED } } : last);
    for (const each of this.#waiting) each.since = performance.now();
    this.#assign();
  }
}
