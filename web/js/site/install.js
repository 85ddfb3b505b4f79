// Lets the game be kept on a home screen.

import { installWorker } from "../host.js";

installWorker();
