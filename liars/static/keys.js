// Single keys. N leads to #next-match, and any other to the element whose data-shortcut names it.

const isShown = (element) => (element.form ?? element).getClientRects().length > 0;

document.addEventListener("keydown", (event) => {
  const { target } = event;
  const key = event.key?.toLowerCase();
  const isOff = document.documentElement.dataset.keys === "off" && key !== "escape";
  const isTyping = target.matches("textarea, select, input:not([type=checkbox], [type=radio])");
  // AltGr, with which some keyboards type a question mark, reads as Ctrl and Alt together.
  const isChord = (event.ctrlKey || event.altKey || event.metaKey) && !event.getModifierState("AltGraph");
  if (isOff || isTyping || isChord || event.repeat) return;
  const openList = target.closest("#keys[open]");
  if (openList && key === "escape") return openList.firstElementChild.click();
  const element = [...document.querySelectorAll("#next-match, [data-shortcut]")].find(
    (each) => (each.dataset.shortcut ?? "n") === key && isShown(each),
  );
  if (!element) return;
  event.preventDefault();
  element.focus();
  if (element.type === "text") element.select();
  else element.click();
});
