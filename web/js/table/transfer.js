// "Move to another device", without leaving the table.

import { closeDialog, openDialog } from "../dialog.js";
import { transferPanel } from "../transfer.js";
import { update } from "./state.js";

/** @param {string} table */
export function openTransfer(table) {
  const panel = transferPanel({ table, close: closeDialog, onNetwork: (server) => update({ server }) });
  openDialog("Move to another device", [panel.element]).addEventListener("close", panel.cancel);
}

/** Closing the dialog withdraws the code, so the start of a match leaves it open. */
export const isTransferOpen = () => document.querySelector("dialog .transfer") !== null;
