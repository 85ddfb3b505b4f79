// The page's end of a worker: it is started when first needed, and again after a crash.

/** @import { Game } from "./whist.js" */

/** @typedef {{id: number, method: keyof Game, args: unknown[]}} Call */
/** @typedef {{id: number, result: unknown} | {socket: number, message?: string} | {crashed: true}} Report */

/** One crash may be chance. After this many, the game avoids what it was doing. */
const WARY_AFTER = 2;

export function createEngine() {
  /** @type {Worker | null} */
  let worker = null;
  let [calls, crashes] = [0, 0];
  /** @type {Map<number, {resolve: (result: any) => void, reject: (error: Error) => void}>} */
  const waiting = new Map();
  /** @type {Map<number, (message?: string) => void>} By socket. No message means that the line is lost. */
  const lines = new Map();

  function start() {
    const name = crashes >= WARY_AFTER ? "wary" : "";
    const started = new Worker(new URL("../offline/worker.js", import.meta.url), { type: "module", name });
    started.onmessage = (event) => worker === started && receive(event.data);
    started.onerror = () => worker === started && receive({ crashed: true });
    return started;
  }

  /** @param {Report} report */
  function receive(report) {
    if ("socket" in report) lines.get(report.socket)?.(report.message);
    else if ("id" in report) {
      waiting.get(report.id)?.resolve(report.result);
      waiting.delete(report.id);
    } else {
      crashes += 1;
      stop();
      for (const { reject } of waiting.values()) reject(new Error("The worker has stopped."));
      waiting.clear();
      for (const hear of [...lines.values()]) hear();
    }
  }

  function stop() {
    worker?.terminate();
    worker = null;
  }
  // A page that the browser keeps for its Back button must not hold a transaction open.
  addEventListener("pagehide", stop);

  return {
    lines,
    isRunning: () => worker !== null,
    /**
     * @template {keyof Game} Method
     * @param {Method} method
     * @param {Parameters<Game[Method]>} args
     * @returns {Promise<Awaited<ReturnType<Game[Method]>>>}
     */
    call: (method, ...args) =>
      new Promise((resolve, reject) => {
        calls += 1;
        waiting.set(calls, { resolve, reject });
        worker ??= start();
        worker.postMessage({ id: calls, method, args });
      }),
  };
}
