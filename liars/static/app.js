// The site as an installed app: its service worker, its keys, and the count on its icon.

import "./keys.js";

navigator.serviceWorker?.register("/service-worker.js").catch(console.warn);

function showBadge() {
  const waiting = parseInt(document.getElementById("turn-count")?.textContent) || 0;
  navigator.setAppBadge?.(waiting).catch(console.warn);
}
showBadge();
document.addEventListener("page:updated", showBadge);
