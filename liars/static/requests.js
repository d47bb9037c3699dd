// Shows that a request is pending, and says so if it fails. Whatever was typed stays where it is.

const SHOWN_AFTER_MS = 300;
const DOUBLE_TAP_MS = 1500;
// A download leaves the page as it is, and never says that it has finished.
const DOWNLOAD = /\.(json|csv|xlsx)$|\/download\/$/;

const words = document.getElementById("requests").dataset;
const bar = document.getElementById("pending");
const banner = document.getElementById("offline");
const pending = new Set();
let isAboutPolls = false;
let leaving = null;

export const isPoll = (detail) => detail.requestConfig.elt.id === "live";
const parse = (html) => new DOMParser().parseFromString(html, "text/html");

// Returns the function that ends the wait.
function begin(sender) {
  const timer = setTimeout(() => (bar.hidden = false), SHOWN_AFTER_MS);
  pending.add(timer);
  sender?.classList.add("pending");
  banner.hidden = true;
  return () => {
    clearTimeout(timer);
    pending.delete(timer);
    sender?.classList.remove("pending");
    if (!pending.size) bar.hidden = true;
  };
}

// A poll neither repeats itself, nor takes away what was said of somebody's own request.
function say(sentence, byPoll = false) {
  if (byPoll && !banner.hidden) return;
  isAboutPolls = byPoll;
  banner.textContent = sentence;
  banner.hidden = false;
}

function reasonFor({ status, type, text }) {
  if (!status) return words.unanswered;
  const usual = words[`status${status}`] ?? words.failed;
  if (type?.startsWith("application/json")) return JSON.parse(text).detail ?? usual;
  if (![413, 429].includes(status)) return usual;
  return type?.startsWith("text/plain") ? text : (parse(text).querySelector("main .panel p")?.textContent ?? usual);
}

// Signing in again in another tab changes the token, and every retry would be refused too.
async function renewToken() {
  const field = "[name=csrfmiddlewaretoken]";
  const fresh = parse(await (await fetch(location.href)).text()).querySelector(field);
  if (fresh) for (const input of document.querySelectorAll(field)) input.value = fresh.value;
}

async function report(failure) {
  if (failure.status === 403) await renewToken().catch(console.warn);
  say(reasonFor(failure));
}

document.addEventListener("htmx:beforeSend", ({ detail }) => {
  const { xhr, requestConfig } = detail;
  if (!isPoll(detail)) xhr.addEventListener("loadend", begin(requestConfig.triggeringEvent?.submitter));
  function conclude() {
    const failure = { status: xhr.status, type: xhr.getResponseHeader("Content-Type"), text: xhr.responseText };
    if (xhr.status && xhr.status < 400) banner.hidden ||= isAboutPolls;
    else if (!isPoll(detail)) report(failure);
    else say(xhr.status === 429 ? reasonFor(failure) : words.unreachable, true);
  }
  for (const ending of ["load", "error", "timeout"]) xhr.addEventListener(ending, conclude);
});

function stay() {
  leaving?.end();
  clearTimeout(leaving?.timer);
  leaving = null;
}

function leave(event, sender, url) {
  stay();
  const timer = setTimeout(() => say(words.slow), htmx.config.timeout);
  leaving = { event, url: url.split("#")[0], timer, end: begin(sender) };
}

// On the window, so that a script which takes the event over has had its turn.
window.addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  const { target: form, submitter } = event;
  // A double tap would open two tables, or sign up twice.
  if (leaving?.event.target === form && event.timeStamp - leaving.event.timeStamp < DOUBLE_TAP_MS) {
    return event.preventDefault();
  }
  // Without HTTPS there is no form-worker.js, and only this failure can be caught in time.
  if (!navigator.serviceWorker && !navigator.onLine) {
    event.preventDefault();
    return say(words.unanswered);
  }
  const url = new URL(submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? "", location);
  if (!DOWNLOAD.test(url.pathname)) leave(event, submitter, url.href);
});

window.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]:not([download], [target])");
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  const url = new URL(link.getAttribute("href"), location);
  const isOnThisPage = url.hash && url.pathname + url.search === location.pathname + location.search;
  if (url.origin === location.origin && !isOnThisPage && !DOWNLOAD.test(url.pathname)) leave(event, link, url.href);
});

// A search that is sent twice only moves within the page.
window.addEventListener("popstate", stay);

// The Back button may bring the page back just as it was left.
window.addEventListener("pagehide", () => {
  stay();
  banner.hidden = true;
});

// form-worker.js keeps the page in place when a plain form fails, if the page answers it.
navigator.serviceWorker?.addEventListener("message", ({ data: failure, ports }) => {
  if (!leaving || leaving.url !== failure.url) return;
  ports[0].postMessage("staying");
  stay();
  report(failure);
});
