// Shows pushes. It caches nothing: a stored page would hold a hand, and an old one at that.

importScripts("/static/form-worker.js");

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(clients.claim()));

self.addEventListener("push", (event) => {
  const { title, body, url, tag, waiting } = event.data.json();
  const options = { body, tag, renotify: true, data: url, icon: "/static/icon-192.png", badge: "/static/badge.png" };
  event.waitUntil(Promise.allSettled([
    self.registration.showNotification(title, options),
    navigator.setAppBadge?.(waiting),
  ]));
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openOrFocus(event.notification.data));
});

async function openOrFocus(url) {
  const isThere = (client) => new URL(client.url).pathname === new URL(url).pathname;
  const open = (await clients.matchAll({ type: "window" })).find(isThere);
  return open ? open.focus() : clients.openWindow(url);
}
