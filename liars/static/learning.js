// The odds explorer and the guided games: what a swap would otherwise lose.
// htmx's own history is off for the whole site, because it stores pages.

const step = () => new URLSearchParams(location.search).get("moves") ?? "";
const isLesson = Boolean(document.getElementById("lesson"));
let shownStep = step();
let openRows = [];

document.addEventListener("htmx:beforeSwap", () => {
  openRows = [...document.querySelectorAll("#odds details[open]")].map((row) => row.id);
});

document.addEventListener("htmx:afterSwap", ({ detail }) => {
  for (const id of openRows) document.getElementById(id)?.setAttribute("open", "");
  // Back undoes a step of a guided game, but not each tick in the explorer.
  if (isLesson) history.pushState(null, "", detail.xhr.responseURL);
  else history.replaceState(null, "", detail.xhr.responseURL);
  shownStep = step();
});

window.addEventListener("popstate", () => {
  if (step() !== shownStep) location.reload();
});

// On a phone, the answer to a look-up lies below the form.
document.addEventListener("htmx:afterSettle", () => {
  if (!document.activeElement.closest("#look-up")) return;
  document.querySelector("#odds-problem:not(:empty), #looked-up")?.scrollIntoView({ block: "nearest" });
});
