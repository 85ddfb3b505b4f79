// On the page that shows a new device its number: goes on as soon as the old device has answered.

import { isWaitingToArrive } from "../host.js";

const EVERY = 1000;

async function check() {
  if (await isWaitingToArrive().catch(() => true)) setTimeout(check, EVERY);
  else location.reload();
}

check();
