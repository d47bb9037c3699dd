// The table's running clock.

import { announce } from "./announcer.js";

const LOW_SHARE = 0.2;
let warnedOf;

const amount = (count, unit, unitDisplay = "narrow") =>
  count.toLocaleString(document.documentElement.lang, { style: "unit", unit, unitDisplay });

function inWords(seconds) {
  const [days, hours, minutes] = [seconds / 86400, (seconds / 3600) % 24, (seconds / 60) % 60].map(Math.floor);
  if (days) return amount(days, "day", "long") + (hours ? ` ${amount(hours, "hour")}` : "");
  if (hours) return `${amount(hours, "hour")} ${amount(minutes, "minute")}`;
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

// It counts from what the server said was left, so a wrong clock on the device does no harm.
function tick() {
  const clock = document.querySelector("[data-seconds-left]");
  if (!clock) return;
  const { secondsLeft, secondsMost, secondsInAll, warning } = clock.dataset;
  clock.endsAt ??= Date.now() + 1000 * secondsLeft;
  const toDeadline = Math.max(0, Math.round((clock.endsAt - Date.now()) / 1000));
  // The clock stands still during a showdown.
  const left = Math.min(toDeadline, secondsMost);
  const [time, isLow] = [inWords(left), left <= Math.max(5, LOW_SHARE * secondsInAll)];
  if (clock.textContent !== time) clock.textContent = time;
  clock.classList.add("ticking");
  clock.classList.toggle("low", isLow);
  const turn = document.getElementById("play").dataset.version;
  if (isLow && warning && warnedOf !== turn) {
    warnedOf = turn;
    announce(`${warning} ${time}`);
  }
}
tick();
setInterval(tick, 250);
// Before the new clock is drawn, so that it never shows the time spelled out.
document.addEventListener("htmx:afterSwap", tick);
