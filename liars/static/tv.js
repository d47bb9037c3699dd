// A shared screen, which nobody taps. It moves on by itself, and never in the middle of a showdown.

import "./clock.js";

const TICK_MS = 250;
let waited = 0;
let waitingFor;

setInterval(() => {
  // One that came while the screen was hidden would wait for a tap.
  document.querySelector(".showdown.over:not([data-occasion=live])")?.remove();
  const { url, seconds } = document.getElementById("tv-next").dataset;
  if (url + seconds !== waitingFor) [waitingFor, waited] = [url + seconds, 0];
  // While the site is down, leaving would end on the browser's error page for good.
  const isCutOff = !document.getElementById("offline").hidden;
  if (!url || isCutOff || document.querySelector(".showdown")) return;
  waited += TICK_MS;
  if (waited < 1000 * seconds) return;
  waited = -Infinity;
  location.replace(url);
}, TICK_MS);
