// The sheets: earlier bids, the talk, and the table's terms. Each is a <details>, so it opens without this.

import { refresh } from "./live.js";

const wide = matchMedia("(min-width: 56rem)");
const sheets = [...document.querySelectorAll(".sheet")];

// Side by side, several can be open. Over the felt, one at a time.
function arrange() {
  for (const sheet of sheets) sheet.name = wide.matches ? "" : "sheet";
  for (const sheet of sheets) sheet.open = wide.matches && "opensWhenWide" in sheet.dataset;
}

function close(sheet) {
  if (!sheet || wide.matches) return;
  if (sheet.contains(document.activeElement)) sheet.firstElementChild.focus();
  sheet.open = false;
}

if (wide.matches) arrange();
wide.addEventListener("change", arrange);

// Updates leave a closed sheet as it was.
for (const sheet of sheets) {
  const isBehind = () => {
    const stamp = sheet.querySelector(".sync-if-open");
    return stamp && stamp.value !== document.querySelector("[name=stamp]").value;
  };
  sheet.addEventListener("toggle", () => sheet.open && isBehind() && refresh());
}

document.addEventListener("click", ({ target }) => close(target.closest("[data-closes-sheet]")?.closest(".sheet")));

function closeOnEscape(event) {
  const sheet = document.querySelector(".sheet[open]");
  if (event.key !== "Escape" || event.isComposing || !sheet || wide.matches) return;
  // The same press must not also step the picker back.
  event.stopPropagation();
  close(sheet);
}
document.addEventListener("keydown", closeOnEscape, { capture: true });
