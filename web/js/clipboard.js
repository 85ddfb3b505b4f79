/**
 * Copies the link in a field, and gives a sentence on how that went.
 * @param {HTMLInputElement | HTMLTextAreaElement} input
 */
export async function copyLink(input, noun = "link") {
  input.select();
  // Over plain HTTP there is no clipboard object, but the old command still works.
  const copied = await navigator.clipboard?.writeText(input.value).then(
    () => true,
    () => false,
  );
  return copied || document.execCommand("copy")
    ? `The ${noun} is copied. Paste it into a message.`
    : `Copy the marked ${noun}, and paste it into a message.`;
}
