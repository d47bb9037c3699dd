// Keeps a page current. Most of a socket's messages are only hints to fetch, and hints can be lost.
//
// A table carries a mark of how far its match has got, and its socket repeats the current mark.
// While the socket is silent, the page asks whether its mark still holds. Other pages just poll.

import "./place.js";
import { hideOnceRead } from "./requests.js";

const POLL_WITH_SOCKET_MS = 30000;
const POLL_WITHOUT_SOCKET_MS = 4000;
// A mark leaves out a few things, such as who is present and the turns that wait at other tables.
const TRUST_MARK_WITH_SOCKET_MS = 120000;
const TRUST_MARK_WITHOUT_SOCKET_MS = 30000;
const LONGEST_RECONNECT_MS = 10000;
const LONGEST_RECONNECT_IF_REFUSED_MS = 300000;
const SIGNED_OUT = 4401;
const UNCHANGED = 204;

const live = document.getElementById("live");
const shownMark = () => document.getElementById("mark")?.value;
let connected = false;
let reachable = true;
let requestsOut = 0;
let isRefreshOwed = false;
let refreshedAt = Date.now();
// The socket's latest message with a mark, until the page has dealt with it.
let news = null;
let timer;

// One lost hint must not cost a fast clock's whole turn.
const often = (usual) => Math.min(usual, 200 * (live.dataset.clockSeconds ?? Infinity));

function pollAfter(wait) {
  clearTimeout(timer);
  timer = setTimeout(poll, wait);
}

function pollAsUsual() {
  pollAfter(often(connected && !shownMark() ? POLL_WITH_SOCKET_MS : POLL_WITHOUT_SOCKET_MS));
}

// The socket repeats the mark at this pace. It may be late, but not miss two.
const pollIfSocketIsSilent = () => pollAfter(2 * often(POLL_WITH_SOCKET_MS) + 1000);

function mayTrustMark() {
  const longest = connected ? TRUST_MARK_WITH_SOCKET_MS : TRUST_MARK_WITHOUT_SOCKET_MS;
  return shownMark() && reachable && Date.now() - refreshedAt < longest;
}

// Without cookies, the server need not look up a session.
async function markStillHolds() {
  const options = { credentials: "omit", signal: AbortSignal.timeout(POLL_WITHOUT_SOCKET_MS) };
  const answer = await fetch(`${live.dataset.markUrl}?shown=${shownMark()}`, options).catch(() => null);
  return answer?.status === UNCHANGED;
}

async function poll() {
  pollAsUsual();
  if (mayTrustMark() && (await markStillHolds())) hideOnceRead();
  else refresh();
}

// While a request is out, a refresh is dropped, and owed. In htmx's own queue it would get in
// before a tap that came later, or push the tap out.
export function refresh() {
  isRefreshOwed = true;
  htmx.trigger(live, "refresh");
}

// Other scripts hear of every update by these two events, whichever way it came.
function tell(name, sender) {
  document.dispatchEvent(new CustomEvent(name, { detail: { sender } }));
}

// An answer that is on its way could overwrite a newer update, so this waits for it.
function catchUp() {
  if (requestsOut) return;
  const { mark, follows, html } = news ?? {};
  news = null;
  // It shows the round that play has reached, which is of no use to whoever looks at another.
  if (html && follows === shownMark() && !document.getElementById("chosen")?.value) {
    tell("page:updating", "live");
    htmx.swap(live, html, { swapStyle: "none" });
    tell("page:updated", "live");
  }
  if (isRefreshOwed || (mark && !(mark === shownMark() && mayTrustMark()))) refresh();
}

function hear(message) {
  if (!message.mark) return refresh();
  news = message;
  pollIfSocketIsSilent();
  catchUp();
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
    if (elt === live) [isRefreshOwed, refreshedAt] = [false, Date.now()];
    requestsOut += 1;
    xhr.addEventListener("load", () => (reachable = xhr.status < 500));
    for (const failure of ["error", "timeout"]) xhr.addEventListener(failure, () => (reachable = false));
    xhr.addEventListener("loadend", () => {
      requestsOut -= 1;
      setTimeout(catchUp);
    });
  });

  let isFirstConnection = true;
  live.addEventListener("htmx:wsOpen", () => {
    connected = true;
    live.dataset.connected = "";
    pollAsUsual();
    // A table's socket begins by saying the mark.
    if (!(isFirstConnection && shownMark())) refresh();
    isFirstConnection = false;
  });
  live.addEventListener("htmx:wsClose", ({ detail }) => {
    if (detail.event.code === SIGNED_OUT) return location.reload();
    if (!connected) return;
    connected = false;
    delete live.dataset.connected;
    pollAsUsual();
    refresh();
  });
  live.addEventListener("htmx:wsBeforeMessage", (event) => {
    event.preventDefault();
    hear(JSON.parse(event.detail.message));
  });

  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  window.addEventListener("online", refresh);
  window.addEventListener("pageshow", (event) => event.persisted && refresh());

  pollAsUsual();
}
