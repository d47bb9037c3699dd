// Steps through a review without loading pages. A round arrives with its moves, or with a stretch
// of them if it is long, and whatever the controls lead to is fetched ahead.

const KEYS = { first: "Home", earlier: "Shift+ArrowLeft", back: "ArrowLeft", forward: "ArrowRight", later: "Shift+ArrowRight", last: "End" };

const controls = [...document.querySelectorAll("[data-control]")];
const shownRound = () => document.getElementById("review-round");
const isMove = (url) => /\/review\/\d+\/\d+/.test(url);
// By the address of each move that has come, or is on its way.
const rounds = new Map();

function remember(round) {
  for (const step of round.querySelectorAll(".review-step")) rounds.set(step.dataset.step, round);
  return round;
}

async function fetchRound(url) {
  const response = await fetch(url, { headers: { "HX-Request": "true" } });
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  return page.getElementById("review-round");
}

// Null if it cannot be had, and then it is tried again when next wanted.
function roundAt(url) {
  const forget = () => (rounds.delete(url), null);
  if (!rounds.has(url)) rounds.set(url, fetchRound(url).then(remember, forget));
  return rounds.get(url);
}

function flag(elements, name, value, isSet) {
  for (const each of elements) isSet(each) ? each.setAttribute(name, value) : each.removeAttribute(name);
}

function show(round, url) {
  if (round !== shownRound()) {
    const hadFocus = shownRound().contains(document.activeElement);
    shownRound().replaceWith(round);
    if (hadFocus) document.querySelector("[data-control=forward]").focus({ preventScroll: true });
  }
  for (const part of round.querySelectorAll("[data-step]")) part.hidden = part.dataset.step !== url;
  const step = round.querySelector(".review-step:not([hidden])").dataset;
  for (const seat of round.querySelectorAll(".seat")) seat.classList.toggle("on-turn", seat.dataset.seat === step.seat);
  for (const control of controls) control.setAttribute("href", step[control.dataset.control]);
  const leadsHere = (link) => link.getAttribute("href") === url;
  flag(controls, "aria-disabled", "true", leadsHere);
  flag(round.querySelectorAll("a"), "aria-current", "step", leadsHere);
  flag(document.querySelectorAll("a[data-round]"), "aria-current", "true", (link) => link.dataset.round === round.dataset.round);

  const spoken = [...round.querySelectorAll("[data-spoken]")].filter((part) => !part.closest("[hidden]"));
  document.getElementById("review-said").textContent = spoken.map((part) => part.innerText).join("\n");
}

// In turn, since two controls often lead into the same round.
async function fetchAhead() {
  for (const control of controls) await roundAt(control.getAttribute("href"));
}

// Safari refuses more than a few changes of address a second, which a held key would make.
let addressTimer;
function follow(url) {
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", url), 100);
}

// One at a time, so that a key pressed while a round is on its way steps on from that round.
let queue = Promise.resolve();
function go(link) {
  queue = queue.then(async () => {
    const url = link.getAttribute("href");
    shownRound().setAttribute("aria-busy", "true");
    const round = await roundAt(url);
    shownRound().removeAttribute("aria-busy");
    if (!round) return location.assign(url);
    show(round, url);
    follow(url);
    fetchAhead();
    if (!controls.includes(link)) round.querySelector(".review-step:not([hidden])").scrollIntoView({ block: "nearest" });
  });
}

document.querySelector(".review").addEventListener("click", (event) => {
  const link = event.target.closest("a");
  const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!link || opensElsewhere || !isMove(link.getAttribute("href"))) return;
  event.preventDefault();
  go(link);
});

function stepByKey(event) {
  const keys = (event.shiftKey ? "Shift+" : "") + event.key;
  const control = controls.find((each) => KEYS[each.dataset.control] === keys);
  if (!control || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  go(control);
}

if (document.documentElement.dataset.keys === "on") {
  document.addEventListener("keydown", stepByKey);
  for (const control of controls) control.setAttribute("aria-keyshortcuts", KEYS[control.dataset.control]);
  document.getElementById("review-keys").hidden = false;
}
remember(shownRound());
fetchAhead();
follow(shownRound().querySelector(".review-step:not([hidden])").dataset.step);
