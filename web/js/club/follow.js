// Hearing at once when a night changes.

const RETRY = 2000;
/** The server answers sooner, even with nothing to say. */
const PATIENCE = 30_000;

/**
 * Goes on for as long as the night exists. If `onChange` fails, it is called again.
 * @param {string} address The night's `changed`.
 * @param {string} seen The count of steps that the page was drawn from.
 * @param {() => unknown} onChange
 */
export async function follow(address, seen, onChange) {
  for (let known = seen; ; ) {
    try {
      const answer = await fetch(`${address}?seen=${known}`, { signal: AbortSignal.timeout?.(PATIENCE) });
      if (answer.status === 404) return;
      if (!answer.ok) throw new Error(answer.statusText);
      const now = await answer.text();
      if (now !== known) await onChange();
      known = now;
    } catch {
      await new Promise((resume) => setTimeout(resume, RETRY));
    }
  }
}
