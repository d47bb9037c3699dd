// The odds explorer and the guided games: what a swap would otherwise lose.

let openRows = [];

document.addEventListener("htmx:beforeSwap", () => {
  openRows = [...document.querySelectorAll("#odds details[open]")].map((row) => row.id);
});

document.addEventListener("htmx:afterSwap", ({ detail }) => {
  for (const id of openRows) document.getElementById(id)?.setAttribute("open", "");
  // htmx's own history is off for the whole site, because it stores pages.
  history.replaceState(null, "", detail.xhr.responseURL);
});

// On a phone, the answer to a look-up lies below the form.
document.addEventListener("htmx:afterSettle", () => {
  if (!document.activeElement.closest("#look-up")) return;
  document.querySelector("#odds-problem:not(:empty), #looked-up")?.scrollIntoView({ block: "nearest" });
});
