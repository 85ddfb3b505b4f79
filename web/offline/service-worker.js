// Keeps one whole build, and serves it with no network. `packaging/web.js` fills in the blanks.
//
// A new build takes over as soon as all of it is stored, but only for pages that open after that. Each build has
// files at addresses of its own, and they stay for as long as another page is open, so a hand is never disturbed.

/** @typedef {Event & {waitUntil(work: Promise<unknown>): void}} LifeEvent */
/** @typedef {Event & {request: Request, respondWith(answer: Promise<Response>): void}} FetchEvent */
/** @typedef {{claim(): Promise<void>, matchAll(options: object): Promise<{url: string}[]>}} Clients */

const worker =
  /** @type {EventTarget & {skipWaiting(): Promise<void>, clients: Clients, registration: ServiceWorkerRegistration}} */ (
    /** @type {unknown} */ (self)
  );
const BUILD = "{{build}}";
/** @type {Record<string, string>} Each file's hash. */
const FILES = JSON.parse(`{{files}}`);
const FOLDER = worker.registration.scope;
/** Other copies, and other programs, may have caches on this origin. */
const PREFIX = `whist:${FOLDER} `;

/** @type {(address: string) => boolean} */
const isThePage = (address) => [FOLDER, `${FOLDER}index.html`].includes(address.split(/[?#]/)[0] ?? "");

/** Fetches whatever is missing. The page comes last, so a build whose page is stored is whole. */
async function store() {
  const cache = await caches.open(PREFIX + BUILD);
  const stored = new Set((await cache.keys()).map((request) => request.url));
  const missing = Object.entries(FILES).filter(([file]) => !stored.has(FOLDER + file));
  await Promise.all(
    missing.map(([file, integrity]) => cache.add(new Request(file, { integrity, cache: "no-cache" }))),
  );
  if (stored.has(FOLDER)) return;
  // Some hosts add to a page, so it is known by its build rather than by a hash.
  const page = await (await fetch(FOLDER, { cache: "no-cache" })).text();
  if (!page.includes(`static/${BUILD}/`)) throw new Error("The host has the page of another build.");
  await cache.put(FOLDER, new Response(page, { headers: { "content-type": "text/html; charset=utf-8" } }));
}

async function dropOtherBuilds() {
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const names = await caches.keys();
  const { installing, waiting } = worker.registration;
  if (installing || waiting || pages.filter((page) => isThePage(page.url)).length > 1) return;
  // Caches are listed from the oldest. A later one may be part of a download that broke off, and will go on.
  const older = names.slice(0, names.indexOf(PREFIX + BUILD)).filter((name) => name.startsWith(PREFIX));
  await Promise.all(older.map((name) => caches.delete(name)));
}

/** @param {MessageEvent<string>} question From a page, with its build. */
async function answer({ data: build, ports }) {
  const isWhole = await store().then(
    () => true,
    () => false,
  );
  if (isWhole && build === BUILD) await dropOtherBuilds().catch(() => {});
  ports[0]?.postMessage(isWhole);
}

/** @type {(request: Request, address: string, build: string) => Promise<Response>} */
const fromBuild = async (request, address, build) =>
  (await caches.match(address, { cacheName: PREFIX + build, ignoreVary: true }).catch(() => null)) ??
  fetch(request);

/** @type {(event: Event, work: Promise<unknown>) => void} */
const awaiting = (event, work) => /** @type {LifeEvent} */ (event).waitUntil(work);

worker.addEventListener("install", (event) =>
  awaiting(
    event,
    store().then(() => worker.skipWaiting()),
  ),
);
worker.addEventListener("activate", (event) => awaiting(event, worker.clients.claim()));
worker.addEventListener("message", (event) => awaiting(event, answer(/** @type {MessageEvent} */ (event))));
worker.addEventListener("fetch", (untyped) => {
  const event = /** @type {FetchEvent} */ (untyped);
  const { request } = event;
  const path = request.url.startsWith(FOLDER) ? request.url.slice(FOLDER.length) : "";
  const build = path in FILES ? BUILD : path.match(/^static\/(\w+)\//)?.[1];
  if (request.method !== "GET") return;
  if (isThePage(request.url)) event.respondWith(fromBuild(request, FOLDER, BUILD));
  else if (build) event.respondWith(fromBuild(request, request.url, build));
});
