// The table's running clock, and where the eye and the focus go after an update.

import { refresh } from "./live.js";

const LOW_SHARE = 0.2;

function inWords(seconds) {
  const [days, hours, minutes] = [seconds / 86400, (seconds / 3600) % 24, (seconds / 60) % 60].map(Math.floor);
  if (days) return `${days} day${days > 1 ? "s" : ""}${hours ? ` ${hours} h` : ""}`;
  if (hours) return `${hours} h ${minutes} min`;
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

// It counts from what the server said was left, so a wrong clock on the device does no harm.
function tick() {
  const clock = document.querySelector("[data-seconds-left]");
  if (!clock) return;
  clock.endsAt ??= Date.now() + 1000 * clock.dataset.secondsLeft;
  const left = Math.max(0, Math.round((clock.endsAt - Date.now()) / 1000));
  clock.textContent = inWords(left);
  clock.classList.toggle("low", left <= Math.max(5, LOW_SHARE * clock.dataset.secondsInAll));
}
tick();
setInterval(tick, 250);

const byId = (id) => document.getElementById(id);
const latestNews = () => (byId("result") ? "result" : byId("catch-up")?.dataset.round);
let newsShown = latestNews();
let talkingAt = null;

document.addEventListener("htmx:beforeOnLoad", () => {
  const isTalking = byId("chat-form")?.contains(document.activeElement);
  talkingAt = isTalking ? byId("chat-form").getBoundingClientRect().top : null;
});

// News brings the top of the page into view, except that the chat box stays under a typing hand.
document.addEventListener("htmx:afterOnLoad", () => {
  tick();
  const news = latestNews();
  if (talkingAt !== null) window.scrollBy(0, byId("chat-form").getBoundingClientRect().top - talkingAt);
  else if (news && news !== newsShown) window.scrollTo({ top: 0 });
  newsShown = news;
});

// The picker is replaced at each step, which would drop the focus.
document.addEventListener("htmx:afterOnLoad", ({ detail }) => {
  const sender = detail.requestConfig.elt.id;
  const refused = byId("problem").textContent !== "";
  if (sender === "send" && !refused) byId("typed").elements.say.value = "";
  const hasMovedOn = sender === "choices" && document.activeElement.matches("input");
  if (hasMovedOn || (sender !== "choices" && sender !== "typed")) return;
  if (refused) return byId("problem").scrollIntoView({ block: "nearest" });
  (document.querySelector("#send button") ?? byId("picker"))?.focus({ preventScroll: true });
  byId("picker")?.scrollIntoView({ block: "nearest" });
});

// Whatever was typed after Send was pressed belongs to the next message.
const chatForm = byId("chat-form");
let lastSent = "";
chatForm?.addEventListener("htmx:beforeRequest", () => (lastSent = chatForm.elements.text.value));
chatForm?.addEventListener("said", () => {
  const input = chatForm.elements.text;
  if (input.value.startsWith(lastSent)) input.value = input.value.slice(lastSent.length);
  refresh();
});
