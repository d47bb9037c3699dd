// Shows that a request is pending, and says so if it fails. Whatever was typed stays where it is.

const SHOWN_AFTER_MS = 300;
const DOUBLE_TAP_MS = 1500;
const TIME_TO_READ_MS = 4000;
// A download leaves the page as it is, and never says that it has finished.
const DOWNLOAD = /\.(json|csv|xlsx)$|\/download\/$/;

const words = document.getElementById("requests").dataset;
const bar = document.getElementById("pending");
const banner = document.getElementById("offline");
const pending = new Set();
let readBy = 0;
let hidingTimer;
let leaving = null;
let hasSiteAnswered = false;

const isPoll = (detail) => detail.requestConfig.elt.id === "live";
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
  clearTimeout(hidingTimer);
  if (byPoll && !banner.hidden) return;
  readBy = byPoll ? 0 : Date.now() + TIME_TO_READ_MS;
  banner.textContent = sentence;
  banner.hidden = false;
}

// An update may follow a failed tap at once, so the reason stays until it can have been read.
export function hideOnceRead() {
  clearTimeout(hidingTimer);
  hidingTimer = setTimeout(() => (banner.hidden = true), Math.max(0, readBy - Date.now()));
}

// Refusals that came with the page itself go too, once the player has done something else.
function hideErrors() {
  banner.hidden = true;
  for (const refusal of document.querySelectorAll("main > .error[role=alert]")) refusal.remove();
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

function concludePoll(failure) {
  if (!failure) hideOnceRead();
  else say(failure.status === 429 ? reasonFor(failure) : words.unreachable, true);
}

function failureOf(xhr) {
  if (xhr.status && xhr.status < 400) return null;
  return { status: xhr.status, type: xhr.getResponseHeader("Content-Type"), text: xhr.responseText };
}

document.addEventListener("htmx:beforeSend", ({ detail }) => {
  const { xhr, requestConfig } = detail;
  if (!isPoll(detail)) xhr.addEventListener("loadend", begin(requestConfig.triggeringEvent?.submitter));
  function conclude() {
    const failure = failureOf(xhr);
    if (isPoll(detail)) concludePoll(failure);
    else if (failure) report(failure);
    else hideErrors();
  }
  for (const ending of ["load", "error", "timeout"]) xhr.addEventListener(ending, conclude);
});

document.addEventListener("htmx:wsBeforeMessage", hideOnceRead);

// A form that has been sent decides where the window goes, even if a poll has heard of it first.
document.addEventListener("htmx:beforeOnLoad", (event) => {
  const { detail } = event;
  if (leaving && isPoll(detail) && detail.xhr.getResponseHeader("HX-Redirect")) event.preventDefault();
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

// Plain HTTP allows no form-worker.js, and a form that gets no answer would give way to the
// browser's error page. So the form waits until the site has answered something else.
async function sendIfSiteAnswers({ target: form, submitter }) {
  const attempt = leaving;
  const options = { method: "HEAD", cache: "no-store" };
  const answer = await fetch(words.probe, options).catch(() => Response.error());
  if (leaving !== attempt) return;
  stay();
  if (!answer.ok) return say(answer.status ? words.failed : words.unanswered);
  hasSiteAnswered = true;
  form.requestSubmit(submitter);
  hasSiteAnswered = false;
}

// On the window, so that a script which takes the event over has had its turn.
window.addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  const { target: form, submitter } = event;
  // A double tap would open two tables, or sign up twice.
  if (leaving?.event.target === form && event.timeStamp - leaving.event.timeStamp < DOUBLE_TAP_MS) {
    return event.preventDefault();
  }
  const url = new URL(submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? "", location);
  if (DOWNLOAD.test(url.pathname)) return;
  leave(event, submitter, url.href);
  if (navigator.serviceWorker || hasSiteAnswered) return;
  event.preventDefault();
  sendIfSiteAnswers(event);
});

window.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]:not([download], [target])");
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  const url = new URL(link.getAttribute("href"), location);
  const isOnThisPage = url.hash && url.pathname + url.search === location.pathname + location.search;
  if (url.origin === location.origin && !isOnThisPage && !DOWNLOAD.test(url.pathname)) leave(event, link, url.href);
});

// If this page answers a form, Back and Reload would need that form to be sent again, and the
// browser would show its error page instead. Rewriting the entry makes them simply fetch the address.
history.replaceState(history.state, "");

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
