// Keeping the game and its matches on the device, and saying how that stands. The words are in the page, as
// templates, each for one fact.

/** Bytes. A match takes about a hundredth of this. */
const LITTLE_ROOM = 5e6;

const onHomeScreen =
  Reflect.get(navigator, "standalone") === true || !matchMedia("(display-mode: browser)").matches;
/** Every browser on an iPad or iPhone is Safari at heart, and has this vendor. */
const isSafari = navigator.vendor.startsWith("Apple");

const facts = {
  /** @type {"storing" | "ready" | "unstored" | "insecure" | "unable"} */
  game: !isSecureContext ? "insecure" : navigator.serviceWorker ? "storing" : "unable",
  matches: "",
  room: "",
  place: onHomeScreen ? "" : "in-browser",
  limit: isSafari && !onHomeScreen ? "seven-days" : "",
  offer: "",
};

/** @type {WeakMap<Element, Element[]>} */
const shown = new WeakMap();

/** @param {Partial<typeof facts>} [news] */
export function showFacts(news) {
  const known = Object.values(Object.assign(facts, news));
  for (const template of document.querySelectorAll("template")) {
    const { fact } = template.dataset;
    if (!fact || known.includes(fact) === shown.has(template)) continue;
    for (const element of shown.get(template) ?? []) element.remove();
    if (shown.delete(template)) continue;
    const words = document.importNode(template.content, true);
    shown.set(template, [...words.children]);
    template.after(words);
    // They may hold templates of their own.
    return showFacts();
  }
}

/**
 * Has a service worker see that all of its files are stored.
 * @type {(worker: ServiceWorker) => Promise<boolean>}
 */
const isWhole = (worker) =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = (event) => resolve(event.data);
    worker.addEventListener("statechange", () => worker.state === "redundant" && resolve(false));
    worker.postMessage(document.documentElement.dataset.build, [port2]);
  });

/** @type {(worker: ServiceWorker) => Promise<unknown>} */
const nextState = (worker) => new Promise((resolve) => worker.addEventListener("statechange", resolve));

/** Also fetches any new version, which the next page to open will use. */
async function storeGame() {
  // A copy in the folder above has a registration that covers this one too.
  const found = await navigator.serviceWorker.getRegistration();
  const own = found?.scope === new URL("./", location.href).href && found.active ? found : undefined;
  own?.update().catch(() => {});
  const registration = own ?? (await navigator.serviceWorker.register("service-worker.js"));
  for (;;) {
    const { active, waiting, installing } = registration;
    const coming = waiting ?? installing;
    if (active && (await isWhole(active))) return true;
    if (active !== registration.active) continue;
    if (!coming || coming.state === "redundant") return false;
    await nextState(coming);
  }
}

async function checkGame() {
  if (["insecure", "unable"].includes(facts.game)) return;
  const [isNew, stored] = [!navigator.serviceWorker.controller, await storeGame().catch(() => false)];
  showFacts({ game: stored ? "ready" : "unstored" });
  // Someone who went straight to the table has not seen it on the first page.
  if (stored && isNew && document.querySelector("main.table"))
    (await import("../js/table/notice.js")).notify("Ready to play offline");
}

async function checkStorage() {
  // Over plain HTTP there is no way to ask.
  const { quota = Infinity, usage = 0 } = (await navigator.storage?.estimate?.()) ?? {};
  const matches = (/** @type {boolean} */ granted) => (granted ? "lasting" : "fleeting");
  const room = quota - usage < LITTLE_ROOM ? "cramped" : "";
  showFacts({ room, matches: matches(await navigator.storage?.persisted()) });
  showFacts({ matches: matches(await navigator.storage?.persist()) });
}

export function keepGame() {
  checkGame();
  addEventListener("online", checkGame);
  navigator.serviceWorker?.addEventListener("controllerchange", checkGame);
  // On a home screen, one page may stay open for weeks.
  document.addEventListener("visibilitychange", () => document.hidden || checkGame());
  // Firefox puts the question to the player, so it is not asked at the table.
  if (document.querySelector("template[data-fact]"))
    checkStorage().catch(() => showFacts({ matches: "fleeting" }));
}

addEventListener("beforeinstallprompt", (offer) => {
  showFacts({ offer: "installable" });
  addEventListener("click", ({ target }) => {
    if (!(target instanceof Element && target.closest("[data-install]"))) return;
    showFacts({ offer: "" });
    /** @type {Event & {prompt(): void}} */ (offer).prompt();
  });
});
