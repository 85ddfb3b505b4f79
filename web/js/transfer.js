// Moving to another device, as the old device shows it: first a code, then a place for the new device's number.

import { field, form } from "./dialog.js";
import { button, fill, h } from "./dom.js";
import {
  cancelTransfer,
  confirmTransfer,
  fetchTransferStage,
  offerTransfer,
  openNetwork,
  transferQrCode,
  UNREACHABLE,
} from "./host.js";

/** @import { Child } from "./dom.js" */
/** @import { TransferOffer, TransferStage } from "./host.js" */
/** @import { ServerInfo } from "./protocol.js" */

const EVERY = 1000;
const PRIMARY = { class: "button primary" };

const wordsOf = (/** @type {unknown} */ error) => (error instanceof Error ? error.message : UNREACHABLE);

/**
 * @param {object} options
 * @param {string} [options.table] Where the new device goes on.
 * @param {() => void} options.close Takes the panel away, after which `cancel` must be called.
 * @param {(server: ServerInfo) => void} [options.onNetwork] Told when the home network has been invited.
 */
export function transferPanel({ table, close, onNetwork }) {
  const element = h("div", "transfer stack");
  /** @type {{code: string, stage: TransferStage} | null} The code that still works. */
  let open = null;
  let closed = false;

  /** Each step takes the focus, so that it is read out and scrolled to. */
  const show = (/** @type {string} */ heading, /** @type {Child[]} */ ...content) => {
    const title = h("h3", { tabindex: -1 }, heading);
    fill(element, title, ...content);
    queueMicrotask(() => {
      title.focus({ preventScroll: true });
      element.scrollIntoView({ block: "nearest" });
    });
  };
  const steps = (/** @type {Child[]} */ ...buttons) => h("div", "row", ...buttons);
  const stop = () => button("Cancel", close);

  /** @type {(heading: string, reason: string) => void} */
  function showEnd(heading, reason) {
    open = null;
    show(heading, h("p", {}, reason), steps(button("Make a new code", start, PRIMARY), stop()));
  }

  async function start() {
    show("One moment…");
    try {
      const offer = await offerTransfer(table);
      if (!offer) return showNetwork();
      open = { code: offer.code, stage: "offered" };
      if (closed) return cancel();
      show("On the new device", ...instructions(offer), steps(stop()));
      watch(offer.code);
    } catch (error) {
      showEnd("There is no code yet", wordsOf(error));
    }
  }

  function showNetwork() {
    const invite = async () => {
      show("One moment…");
      try {
        const server = await openNetwork(true);
        onNetwork?.(server);
        start();
      } catch (error) {
        showEnd("There is no code yet", wordsOf(error));
      }
    };
    show(
      "First let your Wi‑Fi in",
      h("p", {}, "The game stays on this computer, so leave it on. Others on your Wi‑Fi can join as guests."),
      steps(button("Invite the home network", invite, PRIMARY), stop()),
    );
  }

  /** @param {string} code */
  async function watch(code) {
    try {
      reach(code, await fetchTransferStage(code));
    } catch (error) {
      if (open?.code === code && wordsOf(error) !== UNREACHABLE) showEnd("Nothing has moved", wordsOf(error));
    }
    setTimeout(() => open?.code === code && watch(code), EVERY);
  }

  /** @type {(code: string, stage: TransferStage) => void} */
  function reach(code, stage) {
    if (open?.code !== code || open.stage === stage) return;
    open.stage = stage;
    if (stage === "asked") askForNumber(code);
    else if (stage === "confirmed") {
      open = null;
      const both = "Go on playing on the new device. This one still knows you too.";
      show("You have moved", h("p", {}, both), steps(button("Done", close, PRIMARY)));
    } else showEnd("The code has run out", "Nothing has moved.");
  }

  /** @param {string} code */
  function askForNumber(code) {
    const input = h("input", { type: "text", inputmode: "numeric", autocomplete: "off", required: true });
    const mistake = h("p", { class: "mistake", role: "alert" });
    const confirm = async () => {
      fill(mistake);
      try {
        reach(code, await confirmTransfer(code, input.value));
      } catch (error) {
        fill(mistake, wordsOf(error));
        input.select();
      }
    };
    show(
      "Is that your device?",
      form(
        "stack",
        confirm,
        field("Number on the new device", input),
        mistake,
        steps(h("button", PRIMARY, "Confirm"), stop()),
        h("p", "aside", "Type it only if you can see it yourself. That device can then play as you."),
      ),
    );
  }

  function cancel() {
    closed = true;
    // If this is lost, the code still takes nothing, and soon runs out.
    if (open) cancelTransfer(open.code).catch(() => {});
    open = null;
  }

  start();
  return { element, cancel };
}

/** @param {TransferOffer} offer */
function instructions({ code, origin, minutes }) {
  const where = h("b", "origin", origin.replace("https://", ""));
  return [
    h(
      "div",
      "ways-in",
      h(
        "div",
        "stack",
        h("p", {}, "Open Whist, find “Have a code?” on the first page, and type:"),
        h("p", "digits", `${code.slice(0, 4)} ${code.slice(4)}`),
        h("p", {}, "Whist is at ", where),
      ),
      h(
        "div",
        "stack",
        h("p", {}, "Or scan this with its camera:"),
        h("img", { src: transferQrCode(code), alt: "QR code for the new device" }),
      ),
    ),
    h("p", "aside", `Keep this open. The code works once, for ${minutes} minutes.`),
  ];
}
