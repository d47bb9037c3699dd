// Fills in the two boxes of a standing order with the picker.

import { flagsOf, follow } from "./bid-tree.js";
import { backButton, cardsOf, fill, focusOn, pickButton, questionParts, wordFor } from "./picker-parts.js";

const [ANY_BID, LEAVE] = ["any", "leave"];
const byId = (id) => document.getElementById(id);
const buttonFor = (box) => box.form.querySelector(`[data-picks="${box.name}"]`);
// The box that the picker was last opened for.
let picked;

function picture(box, bid) {
  buttonFor(box).querySelector(".bid-cards")?.remove();
  if (bid) buttonFor(box).prepend(cardsOf(bid));
}

function showPicker(isShown) {
  byId("order-choices").hidden = !isShown;
  byId("order-form").hidden = isShown;
}

function ask(box, step) {
  const form = byId("order-choices");
  const mayBeAny = box.name === "call_from" && step.back === null;
  const quick = mayBeAny && [pickButton(ANY_BID, "", wordFor("anything"))];
  const trail = [box.labels[0].textContent, ...step.trail];
  fill(form, [...questionParts(form, { ...step, trail }, { quick }), backButton(step.back ?? LEAVE)]);
  showPicker(true);
  focusOn(form.querySelector(".options"));
}

function leave(box) {
  showPicker(false);
  focusOn(buttonFor(box));
}

function write(box, words, bid) {
  box.value = words;
  picture(box, bid);
  leave(box);
}

function choose(box, pick) {
  if (pick === LEAVE) return leave(box);
  if (pick === ANY_BID) return write(box, wordFor("anything"));
  const step = follow(pick, flagsOf(JSON.parse(byId("order-bids").value)[box.name]));
  if (step.bid) write(box, step.bid.words, step.bid);
  else ask(box, step);
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-picks]");
  if (!button) return;
  picked = button.form.elements[button.dataset.picks];
  choose(picked, "");
});

document.addEventListener("submit", (event) => {
  if (event.target.id !== "order-choices") return;
  event.preventDefault();
  choose(picked, event.submitter.value);
});

// The cards must never picture anything but what the box says.
document.addEventListener("input", ({ target }) => {
  if (target.closest(".order-bid")) picture(target, null);
});

// An order that has been set or cancelled folds away, and its summary says how it stands.
document.addEventListener("page:updated", ({ detail }) => {
  const summary = document.querySelector(".order summary");
  if (detail.sender !== "order-form" || !summary || byId("problem").textContent) return;
  summary.parentElement.open = false;
  focusOn(summary);
});
