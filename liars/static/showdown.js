// Shows ended rounds one after another, over the felt. One that has just ended leaves by itself,
// and one that was missed or asked for waits for a tap, or for the next.

import { sound } from "./effects.js";
import { Motion } from "./showdown-motion.js";

const FADE_MS = 200;
const NOT_A_SKIP = ["Tab", "Shift", "Control", "Alt", "Meta"];

const queue = document.getElementById("showdowns");
const milliseconds = Number(queue.dataset.milliseconds);
const mostMissed = Number(queue.dataset.mostMissed);
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const admitted = new WeakSet();
// Rounds are counted here in the order in which they ended, which need not be that of their numbers.
let latestRound = 0;
// The latest round that has been shown here, if the server has yet to hear of it.
let unreported = null;
let opener = null;

const current = () => queue.firstElementChild;
const isLive = (showdown) => showdown.dataset.occasion === "live";

function begin(showdown) {
  showdown.classList.add("begun");
  if ("unseen" in showdown.dataset) unreported = Math.max(unreported, showdown.dataset.result);
  if (!stillness.matches && showdown.querySelector(".scene")) new Motion(showdown, milliseconds, sound).start();
  countDown(showdown);
  if (showdown.dataset.occasion === "opened") showdown.focus({ preventScroll: true });
}

function countDown(showdown) {
  const bar = showdown.querySelector(".round-bar");
  const draining = stillness.matches ? null : { scale: ["1 1", "0 1"] };
  const timer = bar.animate(draining, { duration: milliseconds - FADE_MS, pseudoElement: "::before" });
  timer.addEventListener("finish", () => {
    showdown.classList.add("over");
    if (isLive(showdown) && !showdown.nextElementSibling) fadeOut(showdown);
    showNext();
  });
}

function fadeOut(showdown) {
  const fading = showdown.animate(stillness.matches ? null : { opacity: 0 }, FADE_MS);
  fading.addEventListener("finish", () => close([showdown]));
}

function close(showdowns) {
  for (const showdown of showdowns) {
    const hadFocus = showdown.contains(document.activeElement);
    for (const animation of showdown.getAnimations({ subtree: true })) animation.cancel();
    showdown.remove();
    if (hadFocus) returnFocus();
  }
  showNext();
}

function returnFocus() {
  const regions = ["picker", "result", "play"].map((id) => document.getElementById(id));
  const place = [current(), opener, ...regions].find((each) => each?.getClientRects().length);
  if (place.tabIndex < 0) place.tabIndex = -1;
  place.focus({ preventScroll: true });
}

// A push and a poll can both bring the same round.
function admit(showdown) {
  if (admitted.has(showdown) || showdown.dataset.occasion === "opened") return;
  admitted.add(showdown);
  const round = Number(showdown.dataset.result);
  if (round > latestRound) latestRound = round;
  else showdown.remove();
}

function showNext() {
  [...queue.children].forEach(admit);
  if (document.hidden) return keepForReturn();
  const movesOn = queue.children.length > 1 && [current(), queue.lastElementChild].some(isLive);
  // The clock waits only for showdowns, so a round with no cards holds none up.
  if (movesOn && current().matches(".over, .no-cards")) close([current()]);
  else if (current()?.matches(":not(.begun)")) begin(current());
}

// Nobody is looking, so the latest few wait for them, and lead back to the rest.
function keepForReturn() {
  const waiting = [...queue.querySelectorAll(".showdown:not(.begun)")].slice(-mostMissed);
  for (const showdown of waiting) showdown.dataset.occasion = "missed";
  while (waiting.length && current() !== waiting[0]) current().remove();
}

// Only something that the player does shows that they were there. A move says so by itself.
function reportSeen(target) {
  const form = document.getElementById("seen");
  if (!unreported || current() || !form || target.closest("#picker")) return;
  const body = new FormData(form);
  body.set("round", unreported);
  unreported = null;
  const headers = { Prefer: "return=minimal" };
  fetch(form.action, { method: "POST", body, headers, keepalive: true }).catch(console.warn);
}

function onTap(event) {
  const { target } = event;
  const showdown = target.closest(".showdown");
  const isSkipButton = Boolean(showdown && target.closest("button"));
  if (isSkipButton) event.preventDefault();
  if ((isSkipButton && isLive(showdown)) || target.closest(".dock")) close([...queue.children]);
  else if (isSkipButton || (showdown && !target.closest(".round-bar"))) close([showdown]);
  opener = target.closest("#rounds a") ?? opener;
  reportSeen(target);
}

// Keys also read and step through a round that waits, so only Escape closes that.
function onKey({ key, repeat, target }) {
  const isBusy = target.matches("input, textarea, select") || target.closest(".round-bar");
  if (!current() || repeat || NOT_A_SKIP.includes(key)) return;
  if (key !== "Escape" && (isBusy || !isLive(current()))) return;
  close([...queue.children]);
  reportSeen(target);
}

document.addEventListener("click", onTap, { capture: true });
document.addEventListener("keydown", onKey);
document.addEventListener("input", ({ target }) => target.closest(".dock") && close([...queue.children]));
document.addEventListener("visibilitychange", showNext);
new MutationObserver(showNext).observe(queue, { childList: true });
showNext();
