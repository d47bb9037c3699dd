// Table talk: opening it, sending to it, and telling the site that it has been read.

import { refresh } from "./live.js";
import "./sheets.js";

const sheet = document.getElementById("talk-sheet");
const chatForm = document.getElementById("chat-form");
const textOf = (id) => document.getElementById(id).textContent;

function markRead() {
  if (sheet.open && !document.hidden && textOf("unread")) document.getElementById("read-talk").requestSubmit();
}

sheet.addEventListener("toggle", markRead);
document.addEventListener("visibilitychange", markRead);
// Not after its own answer, so that a count which will not clear cannot start a loop.
document.addEventListener("page:updated", ({ detail: { sender } }) => sender === "read-talk" || markRead());

if (location.hash === "#talk") sheet.open = true;

document.addEventListener("click", (event) => {
  if (!event.target.closest("[data-opens-talk]")) return;
  event.preventDefault();
  sheet.open = true;
  chatForm?.elements.text.focus();
});

// A taunt's refusal is written in the talk.
document.addEventListener("page:updated", ({ detail: { sender } }) => {
  if (sender === "taunts" && textOf("chat-problem")) sheet.open = true;
});

// Whatever was typed after Send was pressed belongs to the next message.
let lastSent = "";
chatForm?.addEventListener("htmx:beforeRequest", () => (lastSent = chatForm.elements.text.value));
chatForm?.addEventListener("said", () => {
  const input = chatForm.elements.text;
  if (input.value.startsWith(lastSent)) input.value = input.value.slice(lastSent.length);
});
document.addEventListener("said", refresh);
