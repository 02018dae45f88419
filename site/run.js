// Runs a Python script under Pyodide, for the build and the tests:
//
//     node run.js SCRIPT FOLDER PYODIDE RUNTIME [PART...]
//
// FOLDER is the script's working folder. PYODIDE holds Pyodide's scripts as the site names them, and
// the rest are parts of a site.

import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";
import { filesOf, install } from "./page/parts.js";

const [script, folder, scripts, runtime, ...parts] = process.argv.slice(2).map((path) => resolve(path));
const unzipped = (part) => new Uint8Array(gunzipSync(readFileSync(part)));
const home = mkdtempSync(join(tmpdir(), "houseedge-"));
const imported = (name) => import(pathToFileURL(join(home, name)).href);

try {
  cpSync(scripts, home, { recursive: true });
  writeFileSync(join(home, "package.json"), '{"type": "module"}');
  for (const [name, content] of filesOf(unzipped(runtime))) writeFileSync(join(home, name), content);
  const python = await (await imported("load.js")).loadPyodide({
    createPyodideModule: (await imported("asm.js")).default,
    indexURL: home,
    fsInit: async (system) => {
      for (const part of parts) install(system, unzipped(part));
    },
  });
  python.mountNodeFS("/work", folder);
  python.FS.chdir("/work");
  python.runPython(readFileSync(script, "utf8"), { filename: script });
} catch (error) {
  console.error(error.type ? error.message : error);
  process.exitCode = 1;
} finally {
  rmSync(home, { recursive: true });
}
