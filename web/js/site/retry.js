// On the page that says that the server cannot be reached: goes on as soon as it can be.

import { address, here } from "../addresses.js";
import { isUp } from "../host.js";

const EVERY = 2000;

async function retry() {
  if (!(await isUp())) setTimeout(retry, EVERY);
  else if (here().page === "offline") location.replace(address.first);
  else location.reload();
}

setTimeout(retry, EVERY);
