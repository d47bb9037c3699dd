// Several open rounds. The server draws the one on view, and this slides it in.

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
document.addEventListener("click", ({ target }) => {
  const chosen = document.getElementById("chosen");
  if (chosen && target.closest(".order summary")) chosen.value = chosen.dataset.onView;
});
