// Animates, and sounds, what is new at a table. An element names its `data-effect`, and the
// `data-occasion` that tells it from the same thing drawn again.

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const sounds = document.documentElement.dataset.sound === "on" ? import("./sound.js") : null;

export const sound = (...names) => sounds?.then(({ play }) => play(names));

// Each card starts a little after the last, and however many there are, all have started by then.
const spread = (elements, within, motion) =>
  [...elements].map((element, index) => {
    const delay = index * Math.min(70, within / elements.length);
    return { element, ...motion, delay };
  });

// Each gives the motions of one element: keyframes, and perhaps a delay.
const EFFECTS = {
  deal: (board) =>
    spread(board.querySelectorAll(".backs, .face-up .card, .hand .card"), 450, {
      frames: { opacity: [0, 1], transform: ["translateY(-2.5rem) rotate(-12deg) scale(0.6)", "none"] },
    }),
  bid: (element) => [{ element, frames: { opacity: [0, 1], scale: [0.8, 1] } }],
  remark: (element) => [{ element, frames: { opacity: [0, 1], transform: ["scale(0.5)", "none"] } }],
};

const began = new Map();
const drawn = new WeakSet();

// A redraw in the middle of an effect carries on from where that had got to.
function animate(element, elapsed) {
  for (const { element: part, frames, delay = 0 } of EFFECTS[element.dataset.effect](element)) {
    const duration = 300;
    const timing = { duration, delay: delay - elapsed, easing: "ease-out", fill: "backwards" };
    if (elapsed < delay + duration) part.animate(frames, timing);
  }
}

// Gives the names of the effects that had not been shown before.
function show(longAgo = false) {
  const now = performance.now();
  const news = [];
  for (const element of document.querySelectorAll("[data-effect]")) {
    if (drawn.has(element)) continue;
    drawn.add(element);
    const key = `${element.dataset.effect} ${element.dataset.occasion}`;
    if (!began.has(key)) {
      began.set(key, longAgo ? -Infinity : now);
      news.push(element.dataset.effect);
    }
    if (!stillness.matches) animate(element, now - began.get(key));
  }
  return news;
}

const yourTurn = () => document.querySelector(".status.yours") && document.getElementById("play").dataset.version;
let lastTurn = yourTurn();

// A page that is loaded again holds nothing new.
show(performance.getEntriesByType("navigation")[0]?.type !== "navigate");

document.addEventListener("page:updated", () => {
  const news = show();
  if (yourTurn() && yourTurn() !== lastTurn) news.push("turn");
  lastTurn = yourTurn();
  if (news.length) sound(...news);
});
