// Keeps a page current. A socket's message is only a hint to fetch, and hints can be lost,
// so the page also polls: slowly with a socket, faster without.

const POLL_WITH_SOCKET_MS = 30000;
const POLL_WITHOUT_SOCKET_MS = 4000;
const LONGEST_RECONNECT_MS = 10000;
const LONGEST_RECONNECT_IF_REFUSED_MS = 300000;
const SIGNED_OUT = 4401;

const live = document.getElementById("live");
const offline = document.getElementById("offline");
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

function reportFailure({ detail }) {
  if (detail.xhr.status === 429) return;
  reachable = false;
  offline.textContent =
    detail.elt === live
      ? "Cannot reach the site. Trying again…"
      : "That did not get an answer. Check the table, then try again.";
  offline.hidden = false;
}

// On any page: a request past a limit is answered with a sentence, and changes nothing.
document.addEventListener("htmx:afterOnLoad", ({ detail: { xhr } }) => {
  if (xhr.status === 429) {
    const isSentence = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
    offline.textContent = isSentence ? xhr.responseText : "Too many attempts. Wait a little.";
    offline.hidden = false;
  } else if (xhr.status < 400) {
    reachable = offline.hidden = true;
  }
});

if (live) {
  // A browser is not told why a socket failed. If polls get through, it was refused.
  htmx.config.wsReconnectDelay = (retries) => {
    const longest = reachable ? LONGEST_RECONNECT_IF_REFUSED_MS : LONGEST_RECONNECT_MS;
    return Math.min(longest, 500 * 2 ** retries) * (0.5 + Math.random() / 2);
  };

  document.addEventListener("htmx:beforeSend", ({ detail }) => {
    if (detail.elt === live) isRefreshOwed = false;
    detail.xhr.addEventListener("loadend", () => setTimeout(() => isRefreshOwed && refresh()));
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

  // An update replaces a wide table or a bracket, which should stay where it was scrolled to.
  let scrolled = [];
  const sideways = () => [...document.querySelectorAll(".sideways")];
  for (const region of sideways()) {
    region.scrollLeft = region.querySelector("[data-live]")?.offsetLeft ?? 0;
  }
  live.addEventListener("htmx:beforeOnLoad", () => {
    scrolled = sideways().map((region) => region.scrollLeft);
  });
  live.addEventListener("htmx:afterOnLoad", () => {
    sideways().forEach((region, index) => (region.scrollLeft = scrolled[index] ?? 0));
  });

  for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
    document.addEventListener(failure, reportFailure);
  }
  schedulePoll();
}
