// A room's page: it follows each new deal to the table, and keeps what its reader is in the middle of.

import { refresh } from "./live.js";

const state = () => document.getElementById("room-state").dataset;
const chatForm = document.getElementById("chat-form");
const draft = chatForm.elements.text;
const draftKey = `draft-${state().party}`;
const lastHeard = () => [...document.querySelectorAll("[data-heard]")].at(-1);
const people = () => [...document.getElementById("people").children];
let knownDeal = state().dealt;
let knownPeople = people().map(({ id }) => id);
let knownLine = Number(lastHeard()?.dataset.heard ?? 0);

// While the room waits, the address is the one that leads to what is on, so that a tab which the
// phone threw away comes back at the table. During play it is the room's own, or Back would bounce.
function setAddress(isInPlay) {
  const { whatsOn, itself } = state();
  const address = isInPlay || itself.includes("?") ? itself : whatsOn;
  if (address !== location.pathname + location.search) history.replaceState(history.state, "", address + location.hash);
}
setAddress(state().table);

function followTheDeal() {
  const { dealt, table } = state();
  setAddress(table);
  if (table && dealt !== knownDeal) location.assign(table);
  knownDeal = dealt;
}

function speakNewTalk() {
  const line = lastHeard();
  if (!line || line.dataset.heard <= knownLine) return;
  knownLine = Number(line.dataset.heard);
  const words = [...line.querySelectorAll("strong, p")].map((part) => part.textContent);
  document.getElementById("last-said").textContent = words.join(": ");
}

function greetArrivals() {
  const arrivals = people().filter(({ id }) => !knownPeople.includes(id));
  knownPeople = people().map(({ id }) => id);
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const plate of arrivals) plate.animate({ scale: [0, 1.2, 1] }, { duration: 450, easing: "ease-out" });
}

for (const step of [followTheDeal, speakNewTalk, greetArrivals]) document.addEventListener("page:updated", step);

document.addEventListener("submit", ({ target }) => target.closest("#deal") && setAddress(true));
// A page that Back has brought out of storage would take its own deal for a new one.
window.addEventListener("pageshow", (event) => event.persisted && location.reload());

// An update leaves alone the terms while they are being changed, and a form that is being sent.
document.addEventListener("htmx:oobBeforeSwap", (event) => {
  if (event.detail.target.querySelector("#change-terms[open], [open] .refused, .pending")) event.preventDefault();
});
document.addEventListener("click", ({ target }) => {
  const terms = target.closest("#change-terms > summary")?.parentElement;
  if (terms?.open) terms.querySelector("form").reset();
  else if (terms) requestAnimationFrame(() => terms.scrollIntoView());
});

// The host's lists stay live, since the member to choose may be about to join.
let choices = [];
document.addEventListener("page:updating", () => {
  choices = [...document.querySelectorAll("#host-controls select")].map(({ id, value }) => [id, value]);
});
document.addEventListener("page:updated", () => {
  for (const [id, value] of choices) {
    const option = document.querySelector(`#${id} > [value="${value}"]`);
    if (option) option.selected = true;
  }
});

// A deal, or any other button, takes the page away in the middle of a sentence.
draft.value ||= sessionStorage.getItem(draftKey) ?? "";
window.addEventListener("pagehide", () => sessionStorage.setItem(draftKey, draft.value));

// Whatever was typed after Send was pressed belongs to the next message.
let lastSent = "";
chatForm.addEventListener("htmx:beforeRequest", () => (lastSent = draft.value));
chatForm.addEventListener("said", () => {
  if (draft.value.startsWith(lastSent)) draft.value = draft.value.slice(lastSent.length);
  refresh();
});

// Browsers share only over HTTPS. Elsewhere the button copies the link.
document.body.classList.toggle("can-share", "share" in navigator);
document.addEventListener("click", ({ target }) => {
  if (!target.dataset?.share) return;
  const url = document.getElementById("room-link").value;
  // Closing the sheet counts as an error.
  navigator.share({ text: target.dataset.share, url }).catch(console.warn);
});
