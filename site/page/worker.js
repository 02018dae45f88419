// A Web Worker that runs houseedge under Pyodide, one job at a time. It fetches nothing: the page
// hands it each part of the site. Its messages are the lines of JSON that the server would send.

import { filesOf, install } from "./parts.js";
// @ts-expect-error: the build puts Pyodide here.
import createPyodideModule from "./pyodide/asm.js";
// @ts-expect-error
import { loadPyodide } from "./pyodide/load.js";

/** @type {any} */
let python;
/** @type {(request: string, unfetched: string, post: (line: string) => void) => string} */
let work;

/** @param {Record<string, Uint8Array<ArrayBuffer>>} parts */
async function boot({ runtime, ...parts }) {
  const files = new Map(filesOf(runtime));
  const headers = { "Content-Type": "application/wasm" };
  self.fetch = async (url) => new Response(files.get(String(url).split("/").pop() ?? ""), { headers });
  // Pyodide would wait for ever on a module that the browser refuses.
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (...given) => {
    const made = instantiate(...given);
    made.catch(crash);
    return made;
  };
  python = await loadPyodide({
    createPyodideModule,
    indexURL: new URL("pyodide/", import.meta.url).href,
    lockFileContents: new TextDecoder().decode(files.get("pyodide-lock.json")),
    fsInit: async (/** @type {unknown} */ system) => {
      for (const part of Object.values(parts)) install(system, part);
    },
  });
  work = python.pyimport("houseedge.web.browser").work;
}

/** @param {unknown} error */
function crash(error) {
  console.error(error);
  postMessage(JSON.stringify({ crash: String(error) }));
}

addEventListener("message", async ({ data: { parts, request, unfetched } }) => {
  try {
    if (!python) await boot(parts);
    else
      for (const part of Object.values(parts)) {
        install(python.FS, part);
        python.pyimport("importlib").invalidate_caches();
      }
    postMessage(request ? work(request, unfetched, (line) => postMessage(line)) : '{"result":null}');
  } catch (error) {
    crash(error);
  }
});
