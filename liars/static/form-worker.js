// Part of the service worker. A plain form that fails would give way to an error page, and take
// what was typed with it. So the page is told instead, and the browser gets a 204, which stays put.

const FAILURES = [403, 408, 413, 429];
const PATIENCE_MS = 2000;

// Where the browser can, nothing else waits for this worker to wake.
self.addEventListener("install", (event) => {
  event.addRoutes?.({ condition: { requestMethod: "GET" }, source: "network" }).catch(console.warn);
});

self.addEventListener("fetch", (event) => {
  const { mode, method, referrer } = event.request;
  if (mode === "navigate" && method === "POST" && referrer.startsWith(`${origin}/`)) event.respondWith(post(event.request));
});

async function post(request) {
  const response = await fetch(request).catch(() => Response.error());
  const { status, headers } = response;
  if (response.type !== "error" && status < 500 && !FAILURES.includes(status)) return response;
  const text = await response.clone().text();
  // Any other 403 is meant, so trying again cannot help, and its page says why.
  if (status === 403 && !text.includes('id="form-expired"')) return response;
  const failure = { url: request.url.split("#")[0], status, type: headers.get("Content-Type"), text };
  return (await isTakenUp(failure)) ? new Response(null, { status: 204 }) : response;
}

// The admin site's pages do not listen, and get the error page.
async function isTakenUp(failure) {
  const pages = await clients.matchAll({ type: "window", includeUncontrolled: true });
  return new Promise((resolve) => {
    for (const page of pages) {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(true);
      page.postMessage(failure, [port2]);
    }
    setTimeout(resolve, PATIENCE_MS, false);
  });
}
