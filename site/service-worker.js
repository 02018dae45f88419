// Serves the page when there is no connection. build.py writes four constants above this line:
// the EDITION, its INDEX page, the FILES of that page with their hashes, and its PARTS.
//
// Only index.html and this script keep their names from one edition to the next. Every other file is
// named after its content, or is in a folder that is, so a page can never load another edition's.
// A new service worker waits until the last old page is closed, and only then drops the old files.

const ROOT = new URL("./", location.href).href;
const [PAGE, KEPT] = [`${ROOT} ${EDITION}`, `${ROOT} parts`]; // several sites may share one origin
const PATIENCE = 3000; // milliseconds to wait for the host's index.html

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(prune().then(() => clients.claim())));

addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  const name = url.startsWith(ROOT) && method === "GET" ? url.slice(ROOT.length).split(/[?#]/)[0] : null;
  if (name === "" || name === "index.html") event.respondWith(newest());
  else if (Object.hasOwn(FILES, name))
    event.respondWith(kept(name).then((found) => found ?? fetch(event.request)));
});

/** All the files or none. The hashes refuse a host that is halfway through an update. */
async function install() {
  const requests = Object.entries(FILES).map(([name, integrity]) => new Request(ROOT + name, { integrity }));
  await (await caches.open(PAGE)).addAll(requests);
}

async function prune() {
  for (const name of await caches.keys()) {
    if (name.startsWith(`${ROOT} `) && name !== PAGE && name !== KEPT) await caches.delete(name);
  }
  const parts = await caches.open(KEPT);
  for (const request of await parts.keys()) {
    if (!PARTS.includes(request.url.slice(ROOT.length))) await parts.delete(request);
  }
}

const kept = (name) => caches.match(ROOT + name, { cacheName: PAGE, ignoreVary: true });

/** The host's page or, if it does not answer, this edition's. */
async function newest() {
  const hosted = fetch(ROOT, { cache: "no-cache", redirect: "manual" }).catch(() => null);
  const soon = await Promise.race([hosted, new Promise((resolve) => setTimeout(resolve, PATIENCE))]);
  if (soon && soon.status < 400) return soon; // a redirect, as to a login, has status 0
  return new Response(INDEX, { headers: { "Content-Type": "text/html; charset=utf-8" } });
}
