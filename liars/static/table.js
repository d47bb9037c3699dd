// Where the eye and the focus go after each step at a table.

import { announce, announceNews } from "./announcer.js";
import "./clock.js";
import { refresh } from "./live.js";
import "./sheets.js";
import "./talk.js";

const byId = (id) => document.getElementById(id);
const bidBox = byId("say");
const latestEnding = () => (byId("result") ? "result" : document.querySelector("[name=last_round]").value);
const isSending = () => byId("send")?.matches(".htmx-request");
const isNowhere = (element) => element.matches("body, main, #play, #onward") || !element.getClientRects().length;
let isLeavingOwed = false;
let before;

// A phone may load a sleeping page again, which is not opening an old match on purpose.
const follows = byId("follows");
const isReloaded = document.wasDiscarded || performance.getEntriesByType("navigation")[0]?.type === "reload";
if (follows?.value) history.replaceState({ follows: true }, "");
else if (follows && isReloaded && history.state?.follows) {
  follows.value = "on";
  addEventListener("load", refresh);
}

function moveTo(element, mayScroll = true) {
  if (!element) return;
  if (element.tabIndex < 0) element.tabIndex = -1;
  element.focus({ preventScroll: true });
  if (mayScroll) element.scrollIntoView({ block: "nearest" });
}

// Never a button that sends a move, so that one Enter too many does no harm.
function nextStop() {
  const hasNoKeys = document.documentElement.dataset.keys === "off" && matchMedia("(hover)").matches;
  if (byId("picker")) return hasNoKeys ? bidBox : byId("picker");
  return byId("next-match") ?? byId("result") ?? byId("cleared") ?? byId("play");
}

// Where each form's refusal is written, if not in #problem. Nothing refuses a refresh.
const PROBLEMS = { "chat-form": "chat-problem", taunts: "chat-problem", "read-talk": null, live: null };
const problemOf = (sender) => byId(sender in PROBLEMS ? PROBLEMS[sender] : "problem");

// Whether the answer to this form was a refusal.
function tellOfRefusal(sender) {
  const refusal = problemOf(sender)?.textContent;
  if (refusal) {
    announce(refusal);
    problemOf(sender).scrollIntoView({ block: "nearest" });
  }
  if (sender === "typed" || !byId("problem").textContent) bidBox.ariaInvalid = sender === "typed" && Boolean(refusal);
  return Boolean(refusal);
}

// What the page said on loading takes room from the felt, so it goes when a turn comes round.
function dropOldNotes() {
  if (!byId("picker") || before.hadTurn) return;
  for (const note of document.querySelectorAll("main > .note[role]")) note.remove();
}

document.addEventListener("page:updating", () => {
  const wasPlaying = document.activeElement.closest("#onward, #typed, #picker");
  before = { ending: latestEnding(), hadTurn: Boolean(byId("picker")), wasPlaying };
});

// After place.js, which has put back whatever it could.
document.addEventListener("page:updated", ({ detail: { sender } }) => {
  const hasEnded = latestEnding() !== before.ending;
  const isRefused = tellOfRefusal(sender);
  const goesOn = !hasEnded && !isRefused;
  const hasMoved = ["send", "to-the-move"].includes(sender) && !document.activeElement.matches("input");
  const isAdrift = before.wasPlaying && isNowhere(document.activeElement);
  dropOldNotes();
  if (hasMoved || isAdrift) moveTo(nextStop(), goesOn && sender !== "live");
  if (sender === "send" && isLeavingOwed && goesOn) byId("next-match")?.click();
  announceNews();
});

document.addEventListener("htmx:confirm", (event) => {
  const sender = event.detail.elt.id;
  // Another request would cut the move's short, and nobody would know whether it was played.
  if (isSending() && !(sender in PROBLEMS)) return event.preventDefault();
  if (sender === "send") isLeavingOwed = false;
});

// Leaving would cut it short too, so that waits for the answer.
document.addEventListener("click", (event) => {
  if (!isSending() || !event.target.closest("#next-match")) return;
  event.preventDefault();
  isLeavingOwed = true;
});

document.addEventListener("keydown", (event) => {
  // A held Enter would read a bid back, send it, and go on.
  if (event.key === "Enter" && event.repeat) event.preventDefault();
  if (event.key !== "Escape" || event.isComposing || !event.target.matches("input")) return;
  moveTo(byId("picker") ?? nextStop());
});
