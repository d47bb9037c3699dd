// Keeps a page current. A socket's message is only a hint to fetch, and hints can be lost,
// so the page also polls: slowly with a socket, faster without.

const POLL_WITH_SOCKET_MS = 30000;
const POLL_WITHOUT_SOCKET_MS = 4000;
const LONGEST_RECONNECT_MS = 10000;

const live = document.getElementById("live");
const offline = document.getElementById("offline");
let connected = false;
let timer;

function schedulePoll() {
  clearTimeout(timer);
  // One lost hint must not cost a fast clock's whole turn.
  const fifthOfClock = 200 * (live.dataset.clockSeconds ?? Infinity);
  const usual = connected ? POLL_WITH_SOCKET_MS : POLL_WITHOUT_SOCKET_MS;
  timer = setTimeout(refresh, Math.min(usual, fifthOfClock));
}

export function refresh() {
  htmx.trigger(live, "refresh");
  schedulePoll();
}

function reportFailure({ detail }) {
  offline.textContent =
    detail.elt === live
      ? "Cannot reach the site. Trying again…"
      : "That did not get an answer. Check the table, then try again.";
  offline.hidden = false;
}

if (live) {
  htmx.config.wsReconnectDelay = (retries) =>
    Math.min(LONGEST_RECONNECT_MS, 500 * 2 ** retries) * (0.5 + Math.random() / 2);

  live.addEventListener("htmx:wsOpen", () => {
    connected = true;
    live.dataset.connected = "";
    refresh();
  });
  live.addEventListener("htmx:wsClose", () => {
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
  document.addEventListener("htmx:afterOnLoad", ({ detail }) => {
    if (detail.xhr.status < 400) offline.hidden = true;
  });
  schedulePoll();
}
