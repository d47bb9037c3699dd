// The sheets: earlier bids, the talk, and the table's terms. Each is a <details>, so it opens without this.

import { refresh } from "./live.js";

const wide = matchMedia("(min-width: 56rem)");
const sheets = [...document.querySelectorAll(".sheet")];

// Sheets that share a name open one at a time. Where there is room, the talk stays open beside another.
function arrange() {
  const [bids, talk] = sheets;
  talk.name = wide.matches ? "" : bids.name;
  bids.open = talk.open = wide.matches;
}

function close(sheet) {
  if (!sheet || wide.matches) return;
  if (sheet.contains(document.activeElement)) sheet.firstElementChild.focus();
  sheet.open = false;
}

if (wide.matches) arrange();
wide.addEventListener("change", arrange);

// A closed sheet is left as it was, and a move that comes by the socket leaves out the table's terms.
function refreshIfBehind() {
  const { value } = document.querySelector("[name=stamp]");
  const stamps = [...document.querySelectorAll(".sheet[open] .sync-if-open")];
  if (stamps.some((stamp) => stamp.value !== value)) refresh();
}
for (const sheet of sheets) sheet.addEventListener("toggle", refreshIfBehind);
document.addEventListener("page:updated", refreshIfBehind);

document.addEventListener("click", ({ target }) => close(target.closest("[data-closes-sheet]")?.closest(".sheet")));

function closeOnEscape(event) {
  const sheet = document.querySelector(".sheet[open]");
  if (event.key !== "Escape" || event.isComposing || !sheet || wide.matches) return;
  // The same press must not also step the picker back.
  event.stopPropagation();
  close(sheet);
}
document.addEventListener("keydown", closeOnEscape, { capture: true });
