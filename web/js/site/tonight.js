import { followTonight } from "../club/tonight.js";

// A night's own page has its own way.
if (!document.getElementById("own-place")) followTonight();
