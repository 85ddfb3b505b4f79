// Bringing others to the table: the link, its QR code and its short code.

import { address, shareable } from "../addresses.js";
import { copyLink } from "../clipboard.js";
import { field } from "../dialog.js";
import { button, h, refill } from "../dom.js";
import { qrCode } from "../host.js";
import { networkSwitch } from "./network.js";
import { notify } from "./notice.js";
import { state } from "./state.js";

/** @import { TableInfo } from "../protocol.js" */

export function createInvitation() {
  const root = h("section", { class: "invitation paper", "aria-label": "Invitation" });
  return { root, draw: (/** @type {TableInfo} */ table) => drawInvitation(root, table) };
}

/**
 * @param {HTMLElement} invitation
 * @param {TableInfo} table
 */
function drawInvitation(invitation, { id, code, group }) {
  const { owner, share_origin } = state.server;
  const page = group ? address.group(group.key) : address.table(id);
  const url = shareable(page, share_origin);
  const reachable = !owner || share_origin !== null;
  refill(invitation, [url, code, reachable], () => {
    const input = h("input", { type: "text", readonly: true, value: url });
    input.addEventListener("focus", () => input.select());
    const share = () => navigator.share({ text: "Come and play Whist with me.", url }).catch(() => {});
    return [
      h("h2", {}, "Invite your friends"),
      owner && networkSwitch(),
      h(
        "div",
        "link-row",
        field("Invitation link", input),
        button("Copy", async () => notify(await copyLink(input)), { icon: "copy" }),
        "share" in navigator && button("Share", share, { icon: "share" }),
      ),
      reachable &&
        h(
          "div",
          "codes",
          h("img", { class: "qr", src: qrCode(page, url), alt: "QR code of the invitation" }),
          h(
            "p",
            {},
            "Scan this with a phone’s camera",
            code && ", or type this code on the first page: ",
            code && h("b", "code", code),
          ),
        ),
      group && h("p", "aside", "The same link and code work next time too."),
    ];
  });
}
