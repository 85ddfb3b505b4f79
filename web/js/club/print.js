// The button of a printout.

document.getElementById("print")?.addEventListener("click", () => print());
