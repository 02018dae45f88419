// Working with no connection: the service worker, and the line at the foot of the page.

import { el, fill } from "./dom.js";
import { download, megabytes, shelved, sizeOf, unkept } from "./downloads.js";
import { edition } from "./edition.js";

const policy = /** @type {any} */ (globalThis).trustedTypes?.createPolicy("scripts", {
  createScriptURL: (/** @type {string} */ name) => new URL(name, import.meta.url).href,
});

/** @param {string} name A script of the site's own, as the page's policy lets it be started. */
export const trusted = (name) => policy?.createScriptURL(name) ?? new URL(name, import.meta.url).href;

/** Keeps the page and the small parts. The large ones are kept when they are used, or asked for. */
export async function keepOffline() {
  const state = el("span", { id: "offline" });
  const licences = el("a", { href: new URL("licences.txt", import.meta.url).href }, "Licences");
  const privacy = "This page works everything out on your computer, and sends nothing anywhere. ";
  document.querySelector(".guide")?.append(el("p", null, privacy, state, " ", licences));
  try {
    await navigator.serviceWorker.register(trusted("../service-worker.js"));
    await navigator.serviceWorker.ready;
    await download((await unkept()).filter((name) => !edition.large.includes(name)));
  } catch {
    return; // There is no service worker on plain HTTP, or in some private windows.
  }
  shelved.addEventListener("change", () => offerRest(state));
  offerRest(state);
}

/** @param {HTMLElement} state @param {string} [failure] */
async function offerRest(state, failure = "") {
  const missing = await unkept();
  if (!missing.length) return fill(state, "All of it works offline.");
  if (missing.some((name) => !edition.large.includes(name))) return fill(state); // the disk is full
  const labels = missing.map((name) => edition.parts[name].label).join(" and ");
  function onclick() {
    download(missing, ({ stage }) => fill(state, `${stage}…`)).catch(({ message }) =>
      offerRest(state, message),
    );
  }
  const button = el("button.link", { onclick }, `Keep the rest (${megabytes(sizeOf(missing))} MB)`);
  fill(state, `It works offline, except for ${labels}. `, button, ` ${failure}`);
}
