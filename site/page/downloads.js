// Fetching the parts of the site, and keeping them for the next visit.
//
// A part is named after its content, so no edition can be handed another's. It is kept only once it
// has unzipped, which checks its length and its checksum.

import { edition } from "./edition.js";

const ROOT = new URL("../", import.meta.url);
const SILENCE = 30_000; // milliseconds without a byte, after which a download has failed
const UPDATED = "This site has been updated. Reload the page: your work is kept.";

/** @type {Map<string, { fetched: number, content: Promise<ArrayBuffer> }>} */
const underWay = new Map();
/** @type {Set<() => void>} */
const watchers = new Set();

/** Tells of each part that has been kept. */
export const shelved = new EventTarget();

/** A download that failed, with what to tell the user. */
export class DownloadError extends Error {
  /** @param {string} message @param {boolean} mayMend Whether trying again can help. */
  constructor(message, mayMend) {
    super(message);
    this.mayMend = mayMend;
  }
}

/** @param {string} name */
const urlOf = (name) => new URL(edition.parts[name].file, ROOT).href;

/** @param {number} bytes */
export const megabytes = (bytes) => (bytes / 1e6).toFixed(1);

/** @param {string[]} names */
export const sizeOf = (names) => names.reduce((sum, name) => sum + edition.parts[name].bytes, 0);

/** There is none on plain HTTP or in some private windows. The service worker prunes it. */
async function shelf() {
  return globalThis.caches?.open(`${ROOT.href} parts`).catch(() => undefined);
}

/** @returns {Promise<string[]>} The parts that would be missed offline. */
export async function unkept() {
  const kept = ((await (await shelf())?.keys()) ?? []).map(({ url }) => url);
  return Object.keys(edition.parts).filter((name) => !kept.includes(urlOf(name)));
}

/**
 * @param {string[]} names
 * @param {(progress: Progress) => void} [onProgress] Called only if something must be fetched.
 * @returns {Promise<Record<string, Uint8Array>>} The parts, unzipped.
 */
export async function download(names, onProgress) {
  const loads = names.map(load);
  const label = names.length > 1 ? "the workbench" : edition.parts[names[0]]?.label;
  function watch() {
    const [done, total] = [loads.reduce((sum, { fetched }) => sum + fetched, 0), sizeOf(names)];
    const stage = `Fetching ${label}: ${megabytes(done)} of ${megabytes(total)} MB`;
    onProgress?.({ stage, share: done / total });
  }
  watchers.add(watch);
  try {
    const contents = await Promise.all(loads.map(({ content }) => content));
    return Object.fromEntries(names.map((name, n) => [name, new Uint8Array(contents[n])]));
  } finally {
    watchers.delete(watch);
  }
}

/** @param {string} name Those who want a part at the same time share one download. */
function load(name) {
  const found = underWay.get(name);
  if (found) return found;
  const started = { fetched: 0, content: read().finally(() => underWay.delete(name)) };
  underWay.set(name, started);
  return started;

  async function read() {
    const cache = await shelf();
    const kept = await cache
      ?.match(urlOf(name))
      .then((each) => each?.arrayBuffer())
      .catch(() => undefined);
    if (kept) {
      started.fetched = edition.parts[name].bytes;
      return kept;
    }
    const content = await fetched(name, (bytes) => {
      started.fetched = bytes;
      for (const watch of watchers) watch();
    });
    await cache?.put(urlOf(name), new Response(content)).catch(() => {}); // the disk may be full
    shelved.dispatchEvent(new Event("change"));
    return content;
  }
}

/** @type {Set<string>} The browser's own cache may hold a bad copy of these. */
const failed = new Set();

/** @param {string} name @param {(bytes: number) => void} count */
async function fetched(name, count) {
  const { label, bytes } = edition.parts[name];
  const controller = new AbortController();
  let [done, timer, status] = [0, 0, 0];
  function wait() {
    clearTimeout(timer);
    timer = setTimeout(() => controller.abort(), SILENCE);
  }
  const counter = new TransformStream({
    transform(piece, stream) {
      wait();
      done += piece.length;
      count(Math.min(done, bytes));
      stream.enqueue(piece);
    },
  });
  try {
    wait();
    const cache = failed.has(name) ? "reload" : "force-cache";
    const response = await fetch(urlOf(name), { cache, signal: controller.signal });
    status = response.status;
    if (response.ok && response.body) {
      const unzipped = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
      const content = await new Response(unzipped).arrayBuffer();
      if (done === bytes) return content;
    }
  } catch {
    // The connection broke, or what came was not the part.
  } finally {
    clearTimeout(timer);
  }
  failed.add(name);
  if (status === 404) throw new DownloadError(UPDATED, false);
  const cause = done
    ? `The download of ${label} failed part-way.`
    : `This needs ${label} (${megabytes(bytes)} MB), which could not be downloaded.`;
  throw new DownloadError(`${cause} Check the connection: your work is kept here.`, true);
}
