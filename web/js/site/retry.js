// On the page that says that the server cannot be reached: goes on as soon as it can be.

const EVERY = 2000;

async function retry() {
  const answer = await fetch("/healthz").catch(() => null);
  if (!answer?.ok) setTimeout(retry, EVERY);
  else if (location.pathname === "/offline") location.replace("/");
  else location.reload();
}

setTimeout(retry, EVERY);
