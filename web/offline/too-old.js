// A classic script in plain old syntax, so that it runs where nothing else of ours does.

{
  // A module whose one function gives a 128-bit vector. SIMD is the newest thing that the game needs.
  const probe = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123]);
  if (typeof WebAssembly !== "object" || !WebAssembly.validate(probe)) {
    document.documentElement.setAttribute("data-too-old", "");
    document.querySelectorAll("#loading, #too-old").forEach((line) => {
      line.toggleAttribute("hidden");
    });
  }
}
