// Keeps a page current. A socket's message is only a hint to fetch, and hints can be lost,
// so the page also polls: slowly with a socket, faster without.

import "./place.js";

const POLL_WITH_SOCKET_MS = 30000;
const POLL_WITHOUT_SOCKET_MS = 4000;
const LONGEST_RECONNECT_MS = 10000;
const LONGEST_RECONNECT_IF_REFUSED_MS = 300000;
const SIGNED_OUT = 4401;

const live = document.getElementById("live");
let connected = false;
let reachable = true;
let isRefreshOwed = false;
let timer;

function schedulePoll() {
  clearTimeout(timer);
  // One lost hint must not cost a fast clock's whole turn.
  const fifthOfClock = 200 * (live.dataset.clockSeconds ?? Infinity);
  const usual = connected ? POLL_WITH_SOCKET_MS : POLL_WITHOUT_SOCKET_MS;
  timer = setTimeout(refresh, Math.min(usual, fifthOfClock));
}

// While a request is out, a refresh is dropped, and owed. In htmx's own queue it would get in
// before a tap that came later, or push the tap out.
export function refresh() {
  isRefreshOwed = true;
  htmx.trigger(live, "refresh");
  schedulePoll();
}

// Other scripts hear of every update by these two events, whichever way it came.
function tell(name, sender) {
  document.dispatchEvent(new CustomEvent(name, { detail: { sender } }));
}

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.isError) return;
  const sender = detail.requestConfig.elt.id;
  tell("page:updating", sender);
  detail.xhr.addEventListener("loadend", () => tell("page:updated", sender));
});

if (live) {
  // A browser is not told why a socket failed. If polls get through, it was refused.
  htmx.config.wsReconnectDelay = (retries) => {
    const longest = reachable ? LONGEST_RECONNECT_IF_REFUSED_MS : LONGEST_RECONNECT_MS;
    return Math.min(longest, 500 * 2 ** retries) * (0.5 + Math.random() / 2);
  };

  document.addEventListener("htmx:beforeSend", ({ detail: { elt, xhr } }) => {
    if (elt === live) isRefreshOwed = false;
    xhr.addEventListener("load", () => (reachable = xhr.status < 500));
    for (const failure of ["error", "timeout"]) xhr.addEventListener(failure, () => (reachable = false));
    xhr.addEventListener("loadend", () => setTimeout(() => isRefreshOwed && refresh()));
  });

  live.addEventListener("htmx:wsOpen", () => {
    connected = true;
    live.dataset.connected = "";
    refresh();
  });
  live.addEventListener("htmx:wsClose", ({ detail }) => {
    if (detail.event.code === SIGNED_OUT) return location.reload();
    if (!connected) return;
    connected = false;
    delete live.dataset.connected;
    refresh();
  });
  live.addEventListener("htmx:wsBeforeMessage", (event) => {
    event.preventDefault();
    refresh();
  });

  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  window.addEventListener("online", refresh);
  window.addEventListener("pageshow", (event) => event.persisted && refresh());

  schedulePoll();
}
