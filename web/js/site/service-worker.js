// Shows a plain page when the server cannot be reached. It keeps nothing else, so it can never serve a
// stale version of the game. The server fills in the blanks; a new build makes browsers take the new worker.

/** @typedef {Event & {waitUntil(work: Promise<unknown>): void}} LifeEvent */
/** @typedef {Event & {request: Request, respondWith(answer: Promise<Response>): void}} FetchEvent */

const worker =
  /** @type {EventTarget & {skipWaiting(): Promise<void>, clients: {claim(): Promise<void>}}} */ (
    /** @type {unknown} */ (self)
  );
const CACHE = "whist-{{build}}";
const PAGE = "{{offline}}";
const FILES = "{{static}}/";
/** What a proxy answers when the server behind it is down. */
const GATEWAY_ERRORS = [502, 504];

async function keepPage() {
  const cache = await caches.open(CACHE);
  await cache.add(PAGE);
  const html = await (await cache.match(PAGE))?.text();
  await cache.addAll([...new Set(html?.split('"').filter((value) => value.startsWith(FILES)))]);
  await worker.skipWaiting();
}

async function dropOlderBuilds() {
  // The offline app may have caches on the same origin.
  const older = (await caches.keys()).filter((name) => name.startsWith("whist-") && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * @param {Request} request
 * @param {RequestInfo} fallback
 */
async function fromServer(request, fallback) {
  const answer = await fetch(request).catch(() => Response.error());
  if (answer.type !== "error" && !GATEWAY_ERRORS.includes(answer.status)) return answer;
  return (await caches.match(fallback, { cacheName: CACHE, ignoreVary: true })) ?? answer;
}

worker.addEventListener("install", (event) => /** @type {LifeEvent} */ (event).waitUntil(keepPage()));
worker.addEventListener("activate", (event) => /** @type {LifeEvent} */ (event).waitUntil(dropOlderBuilds()));
worker.addEventListener("fetch", (untyped) => {
  const event = /** @type {FetchEvent} */ (untyped);
  const { request } = event;
  // Forms go straight to the server, so that it sees where they really came from.
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(fromServer(request, PAGE));
  else if (request.url.startsWith(location.origin + FILES)) event.respondWith(fromServer(request, request));
});
