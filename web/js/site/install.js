// Registers the service worker. Browsers offer one only over HTTPS and on localhost; the game needs none.

navigator.serviceWorker?.register("/service-worker.js").catch(() => {});
