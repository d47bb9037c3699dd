// Sending table talk.

import { refresh } from "./live.js";

const chatForm = document.getElementById("chat-form");

// Whatever was typed after Send was pressed belongs to the next message.
let lastSent = "";
chatForm?.addEventListener("htmx:beforeRequest", () => (lastSent = chatForm.elements.text.value));
chatForm?.addEventListener("said", () => {
  const input = chatForm.elements.text;
  if (input.value.startsWith(lastSent)) input.value = input.value.slice(lastSent.length);
});
document.addEventListener("said", refresh);
