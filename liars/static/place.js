// Keeps the reader's place when htmx replaces part of a page: the focus, what they have opened or
// typed, and how far a wide region is scrolled.

import "./requests.js";

const TOKEN = /name="csrfmiddlewaretoken" value="\w+"/g;
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const toggled = new WeakSet();
let isPolling = false;
let restorePlace;

// What makes an element the same one in a new copy of the page. A button is the same only if it
// would send the same, so the focus never slips to another table's button, or another move's.
function identity(element) {
  if (element.id) return `#${element.id}`;
  if (element.matches("summary")) return identity(element.parentElement);
  if (element.matches("details")) {
    // "3 earlier bids" is the same list as "2 earlier bids" was.
    const title = element.dataset.round ?? element.firstElementChild.textContent.replace(/[\d\s]/g, "");
    return [element.closest("[data-round]")?.dataset.round, title].join();
  }
  const hidden = element.form ? all("[type=hidden]:not([name^=csrf])", element.form) : [];
  const attributes = ["name", "value", "href", "formaction", "aria-label"].map((name) => element.getAttribute(name));
  return [...attributes, ...hidden.map((input) => input.value), element.matches("button") && element.textContent].join();
}

function regionsAround(element) {
  const region = element.parentElement?.closest("[id]");
  return region ? [region.getAttribute("id"), ...regionsAround(region)] : [];
}

// Returns a function that finds the element, or what has replaced it.
function bookmark(element) {
  const [region] = regionsAround(element);
  const name = identity(element);
  const isAlike = (each) => (element.id || regionsAround(each)[0] === region) && identity(each) === name;
  const alike = () => all(element.localName).filter(isAlike);
  const index = alike().indexOf(element);
  return () => (element.isConnected ? element : alike()[index]);
}

function keep(elements, property) {
  const kept = elements.map((element) => [bookmark(element), element[property]]);
  return () => kept.flatMap(([find, value]) => {
    const element = find();
    if (element && element[property] !== value) element[property] = value;
    return element ?? [];
  });
}

// If the element has gone, the focus goes to the nearest region that has not.
function keepFocus() {
  const focused = document.activeElement;
  const [find, regions] = [bookmark(focused), regionsAround(focused)];
  return () => {
    if (focused.isConnected || document.activeElement !== document.body) return;
    for (const element of [find(), ...regions.map((id) => document.getElementById(id))]) {
      if (element?.tabIndex < 0) element.tabIndex = -1;
      element?.focus({ preventScroll: true });
      if (document.activeElement === element) return;
    }
  };
}

document.addEventListener("click", ({ target }) => {
  const summary = target.closest("summary");
  if (summary) toggled.add(summary.parentElement);
});

document.addEventListener("page:updating", ({ detail }) => {
  isPolling = detail.sender === "live";
  const typed = all("input:not([type=hidden], [type=file]), textarea").filter((box) => box.value !== box.defaultValue);
  const reopen = keep(all("details").filter((each) => toggled.has(each)), "open");
  const others = [keep(isPolling ? typed : [], "value"), keep(all(".sideways"), "scrollLeft"), keepFocus()];
  restorePlace = () => {
    for (const details of reopen()) toggled.add(details);
    for (const restore of others) restore();
  };
});
document.addEventListener("page:updated", () => restorePlace());

// A screen reader would read the focused element again, though nothing had changed.
document.addEventListener("htmx:oobBeforeSwap", (event) => {
  const [shown, sent] = [event.detail.target, event.detail.fragment.firstElementChild];
  if (isPolling && shown.outerHTML.replace(TOKEN, "") === sent?.outerHTML.replace(TOKEN, "")) event.preventDefault();
});

for (const region of all(".sideways")) region.scrollLeft = region.querySelector("[data-live]")?.offsetLeft ?? 0;
