// Several open rounds. The server draws the one on view, and this slides it in.

// This also loads place.js first, which opens an order again after an update.
import { refresh } from "./live.js";

const onView = () => Number(document.querySelector("#tabs [aria-current]")?.dataset.number);
let last = onView();

document.addEventListener("page:updated", () => {
  if (last && onView() && onView() !== last) {
    const { classList } = document.querySelector("#play .felt");
    classList.add("slides");
    classList.toggle("back", onView() < last);
  }
  last = onView();
});

// Whoever opens a standing order stays with its round, while others move on to the next.
function stay() {
  const chosen = document.getElementById("chosen");
  if (chosen) chosen.value = chosen.dataset.onView;
}

document.addEventListener("click", ({ target }) => target.closest(".order summary") && stay());

// An answer that was on its way knows nothing of that. A refresh can be asked for again.
document.addEventListener("htmx:beforeSwap", (event) => {
  const { elt, formData } = event.detail.requestConfig;
  const chosen = document.getElementById("chosen");
  if (elt.id !== "live" || !chosen || chosen.value === formData.get("chosen")) return;
  event.preventDefault();
  refresh();
});
// Any other answer is needed, and undoes the choice.
document.addEventListener("page:updated", () => document.querySelector(".order[open]") && stay());
