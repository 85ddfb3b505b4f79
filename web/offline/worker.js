// Runs the game off the page's thread. It calls one method at a time, and after each lets the game do what is due.

import { openDatabase } from "./database.js";
import init, { Game } from "./whist.js";

/** @import { Call, Report } from "./engine.js" */

/** @type {(report: Report) => void} */
const report = (message) => postMessage(message);

const build = location.pathname.split("/").at(-3) ?? "";
/** Copies in different folders of one site share nothing. */
const name = `whist:${new URL("../../..", location.href).pathname}`;
const database = openDatabase(name);
const otherTabs = new BroadcastChannel(name);

const browser = {
  steady: () => performance.now(),
  read: database.read,
  /** @type {typeof database.write} */
  write: (expected, changes) => database.write(expected, changes).then(() => otherTabs.postMessage(null)),
  /** @type {(socket: number, message?: string) => void} */
  deliver: (socket, message) => report({ socket, message }),
};

/** The module is shipped packed, so the download is small from any host. */
async function unpackModule() {
  const { body } = await fetch(new URL("whist.bin", location.href));
  const headers = { "content-type": "application/wasm" };
  return new Response(body?.pipeThrough(new DecompressionStream("deflate")), { headers });
}

const started = init({ module_or_path: unpackModule() }).then(
  () => new Game(browser, build, crypto.getRandomValues(new Uint8Array(32)), self.name === "wary"),
);
/** @type {Promise<unknown>} */
let queue = started;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let alarm;

/** @param {(game: Game) => unknown} job */
function enqueue(job) {
  queue = queue.then(async () => {
    const game = await started;
    await job(game);
    const wait = await game.work();
    clearTimeout(alarm);
    if (wait !== undefined) alarm = setTimeout(enqueue, wait, () => {});
  });
}

addEventListener("message", (/** @type {MessageEvent<Call>} */ { data: { id, method, args } }) =>
  enqueue(async (game) => report({ id, result: await Reflect.apply(game[method], game, args) })),
);
otherTabs.onmessage = () => enqueue((game) => game.refresh());

// After a panic the module's memory cannot be trusted. The page starts another worker, which reads the log.
for (const failure of ["error", "unhandledrejection"])
  addEventListener(failure, () => report({ crashed: true }));
