// Tells a screen reader what is new at the table, once.

const MOST_KEPT = 20;
const NEWS = ".showdown, #result, [data-news]";

const announcer = document.getElementById("announcer");
const keyOf = ({ dataset, id }) => dataset.news ?? dataset.round ?? id;
const shownNews = () => [...document.querySelectorAll(NEWS)];
const known = new Set(shownNews().map(keyOf));

export function announce(sentence) {
  announcer.append(Object.assign(document.createElement("p"), { textContent: sentence }));
  if (announcer.children.length > MOST_KEPT) announcer.firstChild.remove();
}

function wordsOf(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.data;
  if (node.matches("time, .more, [aria-hidden=true]")) return "";
  const words = [...node.childNodes].map(wordsOf).join("");
  return node.matches("p, small, h1") ? ` ${words} ` : words;
}

function partsOf(item) {
  if (item.matches(".showdown")) return item.querySelectorAll("[data-told]");
  return item.matches("#result") ? item.querySelectorAll("h1, p") : [item];
}

// Ended rounds come first, oldest first, wherever the page puts them.
const order = (item) => (item.matches(".showdown") ? Number(item.dataset.result) : Number.MAX_SAFE_INTEGER);

export function announceNews() {
  // An open round is told again whenever it comes back on view.
  const keys = shownNews().map(keyOf);
  for (const key of known) if (key.startsWith("deal") && !keys.includes(key)) known.delete(key);
  for (const item of shownNews().sort((a, b) => order(a) - order(b))) {
    if (known.has(keyOf(item))) continue;
    known.add(keyOf(item));
    for (const part of partsOf(item)) announce(wordsOf(part).replace(/\s+/g, " ").trim());
  }
}
