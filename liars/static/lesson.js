// Plays a guided game's showdown. A tap on it goes straight to the verdict.

import { sound } from "./effects.js";
import { Motion } from "./showdown-motion.js";

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

function begin() {
  const showdown = document.querySelector(".showdown:not(.begun)");
  if (!showdown) return;
  showdown.classList.add("begun");
  if (stillness.matches) return;
  new Motion(showdown, Number(showdown.parentElement.dataset.milliseconds), sound).start();
  showdown.addEventListener("click", () => {
    for (const motion of showdown.getAnimations({ subtree: true })) motion.finish();
  });
}

document.addEventListener("htmx:afterSwap", begin);
begin();
