// Hearing at once when a night changes.

const RETRY = 700;
/** The server answers sooner, even with nothing to say. */
const PATIENCE = 30_000;

/**
 * Goes on for as long as the night exists. If `onChange` fails, it is called again.
 * @param {string} address The night's `changed`, or a player's `place`.
 * @param {string} seen The answer that the page was drawn from.
 * @param {(now: string) => unknown} onChange
 * @param {(inTouch: boolean) => void} [onContact] Told when the server is lost, and when it answers.
 */
export async function follow(address, seen, onChange, onContact) {
  for (let known = seen; ; ) {
    try {
      // Otherwise a browser's cache makes a second tab wait for the first one's answer.
      const answer = await fetch(`${address}?seen=${known}`, {
        cache: "no-store",
        signal: AbortSignal.timeout?.(PATIENCE),
      });
      if (answer.status === 404) return;
      if (!answer.ok) throw new Error(answer.statusText);
      const now = await answer.text();
      if (now !== known) await onChange(now);
      known = now;
      onContact?.(true);
    } catch {
      // No count is this, so the next question is answered at once.
      known = "0";
      onContact?.(false);
      await new Promise((resume) => setTimeout(resume, RETRY));
    }
  }
}

/** @param {string} markup */
export const parsePage = (markup) => new DOMParser().parseFromString(markup, "text/html");
