// Where the eye and the focus go after each step at a table.

import { announce, announceNews } from "./announcer.js";
import { tick } from "./clock.js";
import "./sheets.js";
import "./talk.js";

const byId = (id) => document.getElementById(id);
const bidBox = byId("say");
const latestEnding = () => (byId("result") ? "result" : document.querySelector("[name=last_round]").value);
const isSending = () => byId("send")?.matches(".htmx-request");
const isNowhere = (element) => element.matches("body, main, #play, #onward") || !element.getClientRects().length;
let isLeavingOwed = false;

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

// Whether the answer to this form was a refusal.
function tellOfRefusal(sender) {
  const problem = byId(sender === "chat-form" ? "chat-problem" : "problem");
  const isRefused = sender !== "live" && problem.textContent !== "";
  if (isRefused) {
    announce(problem.textContent);
    problem.scrollIntoView({ block: "nearest" });
  }
  if (sender === "typed" || !byId("problem").textContent) bidBox.ariaInvalid = sender === "typed" && isRefused;
  return isRefused;
}

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.isError) return;
  const sender = detail.requestConfig.elt.id;
  const [focused, ending] = [document.activeElement, latestEnding()];
  const wasPlaying = focused.closest("#onward, #typed, #picker");

  // After place.js, which has put back whatever it could.
  detail.xhr.addEventListener("loadend", () => {
    const hasEnded = Boolean(latestEnding()) && latestEnding() !== ending;
    if (byId("picker")) byId("welcome")?.parentElement.remove();
    const isRefused = tellOfRefusal(sender);
    const isTyping = document.activeElement.matches("input");
    const isAdrift = wasPlaying && isNowhere(document.activeElement);
    if ((sender === "send" && !isTyping) || isAdrift) moveTo(nextStop(), !hasEnded && !isRefused && sender !== "live");
    if (sender === "send" && isLeavingOwed && !isRefused && !hasEnded) byId("next-match")?.click();
    announceNews();
    tick();
  });
});

document.addEventListener("htmx:confirm", (event) => {
  const sender = event.detail.elt.id;
  // Another request would cut the move's short, and nobody would know whether it was played.
  if (isSending() && sender !== "live" && sender !== "chat-form") return event.preventDefault();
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
