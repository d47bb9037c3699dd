// Draws the parts of a picker, just as options.html does on the server.

import { bidOf } from "./bid-tree.js";

export const wordFor = (name) => document.getElementById("picker-words").dataset[name];

export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children.filter(Boolean));
  return made;
}

export function cardsOf(bid) {
  const cards = bid.cards.map((face) => element("i", { "data-face": face }));
  return element("span", { class: "bid-cards", "aria-hidden": true }, ...cards);
}

export const chanceNote = (chance) => (chance ? [" ", element("small", { class: "chance" }, chance)] : []);

export function pickButton(pick, kind, ...children) {
  return element("button", { class: kind, name: "pick", value: pick }, ...children);
}

// A rank is drawn as a card itself. Any other answer that completes a bid pictures it.
export function answerButton({ pick, label }, bid, chance) {
  const isRank = label.length <= "10".length;
  const cards = bid && !isRank && cardsOf(bid);
  return pickButton(pick, isRank ? "rank" : "", cards, element("span", {}, label), ...chanceNote(chance));
}

export function backButton(pick) {
  const button = pickButton(pick, "back", wordFor("back"));
  button.dataset.shortcut = "escape";
  return button;
}

// The question of a step, then any `quick` buttons, then its answers.
export function questionParts(form, step, { quick, chanceOf }) {
  const id = `${form.id}-question`;
  const hasGroups = step.answers.some((answer) => answer.question);
  const question = element(
    "p",
    { id, class: "question" },
    element("span", {}, step.trail.join(" › ")),
    " ",
    element("b", {}, step.answers.length ? step.question : wordFor("noRaise")),
    " ",
    chanceOf && hasGroups && element("small", {}, wordFor("bestChance")),
  );
  const buttons = step.answers.map((each) => answerButton(each, bidOf(each), chanceOf?.(each)));
  const options = element("div", { class: "options", role: "group", "aria-labelledby": id }, ...buttons);
  return quick ? [question, element("div", { class: "quick" }, ...quick), options] : [question, options];
}

// Keeps the form's hidden inputs, and replaces the rest.
export function fill(form, parts) {
  for (const old of form.querySelectorAll(":scope > :not(input)")) old.remove();
  form.append(...parts);
}

export function focusOn(target) {
  if (target.tabIndex < 0) target.tabIndex = -1;
  target.focus({ preventScroll: true });
}
