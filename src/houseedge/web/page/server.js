// All talk with the server. A reply is lines of JSON: progress, perhaps a file, then a result or error.
// The static site has a file of its own in place of this one, with the same exports: site/page/server.js.

const KNOCK = 500; // milliseconds between tries at a server that has gone
const GONE = {
  message: "The workbench is not answering. Start “houseedge serve” again: your work is kept here.",
  gone: true,
};

/**
 * It never rejects.
 * @param {Job} request
 * @param {AbortSignal} [signal]
 * @param {(progress: Progress) => void} [onProgress]
 * @returns {Promise<Reply>}
 */
export async function ask({ job, ...values }, signal, onProgress) {
  /** @type {BlobPart[]} */
  const pieces = [];
  /** @type {Reply} */
  let reply = { error: GONE };
  try {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(`_ui/${job}`, {
      method: "POST",
      headers,
      body: JSON.stringify(values),
      signal,
    });
    if (!response.ok || !response.body) return { error: { message: await response.text() } };
    for await (const message of messages(response.body)) {
      if (message.progress) onProgress?.(message.progress);
      else if (message.bytes) pieces.push(Uint8Array.from(atob(message.bytes), (c) => c.charCodeAt(0)));
      else reply = message.error?.gone ? { error: GONE } : { ...message, pieces };
    }
  } catch {
    // The connection broke, or the job was cancelled.
  }
  return signal?.aborted ? {} : reply;
}

/** @param {NonNullable<Response["body"]>} body */
async function* messages(body) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const lines = (rest + read.value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) yield JSON.parse(line);
  }
}

/** Where a copied link leads, and who can open it there. */
export const linked = { address: location.href, reach: "on any computer where the workbench is running" };

/** @type {Promise<void> | null} */
let knocking = null;

/** Resolves when a server that had gone answers again. */
export function serverBack() {
  knocking ??= (async () => {
    do await new Promise((resolve) => setTimeout(resolve, KNOCK));
    while (!(await fetch("./", { method: "HEAD" }).catch(() => null)));
    knocking = null;
  })();
  return knocking;
}
