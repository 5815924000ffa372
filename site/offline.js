/**
 * The service worker, which keeps one whole version of the site. `npm run site` fills in the first two constants.
 * A new version waits until a page asks for it, or until every tab has closed.
 */

const VERSION = "";
const FILES = /** @type {string[]} */ ([]);

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** A host may have copies of the site under several paths. */
const PREFIX = `battleship ${worker.registration.scope} `;

async function fetchAll() {
  const cache = await caches.open(PREFIX + VERSION);
  await cache.addAll(["./", ...FILES].map((path) => new Request(path, { cache: "no-cache" })));
  // While a host is half way through an upload, its page may be another version's.
  const page = await (await cache.match("./"))?.text();
  if (!page?.includes(VERSION)) throw new Error("the host has the page of another version");
}

async function dropOldVersions() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== PREFIX + VERSION);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const address = request.url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
  const kept = await caches.match(address, { cacheName: PREFIX + VERSION, ignoreVary: true });
  if (kept || request.mode !== "navigate") return kept ?? fetch(request);
  // With no host to ask, the page says that it has no such screen.
  const { scope } = worker.registration;
  const screen = `${scope}?page=${address.slice(scope.length)}`;
  return fetch(request).catch((error) => (address === scope ? Promise.reject(error) : Response.redirect(screen)));
}

worker.addEventListener("install", (event) => event.waitUntil(fetchAll()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOldVersions()));
worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
worker.addEventListener("message", () => worker.skipWaiting());
