// Leads up to a showdown's still picture. Each motion says only where a part starts from, so
// stopping them all leaves the picture whole. Times are shares of the showdown's length.

const TURNING = { from: 0.04, spread: 0.08, length: 0.08 };
const COUNTING = { from: 0.21, until: 0.53, longestBeat: 0.085 };
const FLIGHT = 0.09;
const POP = 0.06;
// How many beats of the count each kind of step takes.
const BEATS = { card: 1, gap: 1, words: 2, shot: 2.5, verdict: 0 };
const SPRING = "cubic-bezier(0.3, 1.5, 0.6, 1)";

const all = (within, selector) => [...within.querySelectorAll(selector)];

// Where a part starts, if it is to fly in from another's place.
function startingAt(source, part) {
  const [from, to] = [source.getBoundingClientRect(), part.getBoundingClientRect()];
  const x = from.x + from.width / 2 - to.x - to.width / 2;
  const y = from.y + from.height / 2 - to.y - to.height / 2;
  return { x, y, translate: `${x}px ${y}px`, scale: from.width / to.width };
}

export class Motion {
  // `sound` is called with the name of each sound, as it falls due.
  constructor(showdown, milliseconds, sound) {
    Object.assign(this, { showdown, milliseconds, sound, lit: new Set() });
  }

  // Starts every motion, and marks the showdown once its verdict is in.
  start() {
    const steps = all(this.showdown, "[data-step]");
    const beats = steps.reduce((sum, step) => sum + BEATS[step.dataset.step], 0);
    const beat = Math.min(COUNTING.longestBeat, (COUNTING.until - COUNTING.from) / beats);
    this.turnHandsOver();
    this.setTally(0);
    let at = COUNTING.from;
    for (const step of steps) {
      this[step.dataset.step](step, at);
      at += beat * BEATS[step.dataset.step];
    }
    this.cue(at + FLIGHT, () => this.showdown.classList.add("decided"));
  }

  move(part, frames, at, length, options = {}) {
    const timing = { delay: at * this.milliseconds, duration: length * this.milliseconds };
    return part?.animate(frames, { ...timing, easing: "ease-out", fill: "backwards", ...options });
  }

  from(part, look, at, length = POP, options = {}) {
    this.move(part, [{ ...look, offset: 0 }], at, length, options);
  }

  pop(part, at, scale) {
    this.from(part, { opacity: 0, scale }, at, POP, { easing: SPRING });
  }

  cue(at, action) {
    this.move(this.showdown, null, 0, at).addEventListener("finish", action);
  }

  seat(number) {
    return this.showdown.querySelector(`[data-seat="${number}"]`);
  }

  setTally(count) {
    const tally = this.showdown.querySelector(".tally b");
    if (tally) tally.textContent = count;
    return tally;
  }

  turnHandsOver() {
    const cards = all(this.showdown, ".was-hidden [data-card]");
    const { from, spread, length } = TURNING;
    cards.forEach((card, index) => {
      const at = from + (spread * index) / cards.length;
      this.move(card, { scale: ["1 1", "0 1.15", "1 1"] }, at, length, { easing: "linear" });
      this.move(card, { opacity: [1, 1] }, at, length / 2, { pseudoElement: "::after" });
    });
    for (const unused of all(this.showdown, ".shown-cards .card:not(.used)")) {
      this.from(unused, { filter: "none" }, COUNTING.from, COUNTING.until - COUNTING.from);
    }
    this.cue(from, () => this.sound("reveal"));
  }

  // In the Duel one card can count for both bets.
  light(card, at) {
    if (this.lit.has(card)) return;
    this.lit.add(card);
    this.from(card, { translate: "0 0", boxShadow: "none" }, at, POP / 2);
  }

  card(slot, at) {
    const held = this.showdown.querySelector(`[data-card="${slot.dataset.from}"] .card`);
    const copy = slot.querySelector(".card");
    const { translate, scale } = startingAt(held, copy);
    this.light(held, at);
    this.from(copy, { translate, scale }, at, FLIGHT, { easing: "ease-in-out" });
    this.move(copy, { opacity: [0, 0] }, 0, at);
    this.pop(slot.querySelector(".stands-for"), at + FLIGHT, 2);
    const count = this.lit.size;
    this.cue(at + FLIGHT, () => this.setTally(count)?.animate({ scale: [1.5, 1] }, 150));
  }

  gap(slot, at) {
    const plain = { borderColor: "var(--field-line)", background: "none", color: "var(--quiet)" };
    this.from(slot.firstElementChild, plain, at + POP, POP / 2);
    this.shake(slot, at + POP);
  }

  shake(part, at) {
    this.move(part, { translate: ["0", "-5px", "5px", "-3px", "2px", "0"] }, at, FLIGHT);
  }

  words(part, at) {
    this.from(part, { opacity: 0 }, at);
    if (this.showdown.querySelector(".counted")) return;
    for (const card of all(this.showdown, ".shown-cards .used")) this.light(card, at);
  }

  shot(mark, at) {
    const [shooter, target] = [this.seat(mark.dataset.shooter), this.seat(mark.dataset.target)];
    const [isHit, bullet] = [mark.matches(".hit"), shooter.querySelector(".bullet")];
    const [fired, lands] = [at + POP / 2, at + POP / 2 + POP];
    const { y } = startingAt(target, bullet);
    const end = isHit ? `0 ${y}px` : `${y / 2}px ${y}px`;
    const path = { translate: ["0 0", end], opacity: [1, 1], rotate: isHit ? [] : ["-27deg", "-27deg"] };
    this.move(bullet, path, fired, POP, { easing: "linear", fill: "none" });
    this.cue(fired, () => this.sound("shot"));
    this.pop(mark, lands, 2.5);
    if (isHit) this.wound(target, lands);
  }

  wound(seat, at) {
    this.shake(seat, at);
    this.pop(seat.querySelector(".hearts b"), at, 3);
    for (const heart of all(seat, ".just-now")) {
      this.from(heart, { color: "var(--heart)", background: "var(--cream)" }, at, FLIGHT);
      this.move(heart, { scale: [1, 1.8, 1] }, at, FLIGHT);
    }
  }

  verdict(plaque, countedAt) {
    const at = countedAt + FLIGHT;
    const [shout, newCard, stamp] = [".shout", ".new-card", ".out-stamp"].map((part) =>
      this.showdown.querySelector(part),
    );
    this.move(shout, { opacity: [1, 1] }, 0, at);
    this.from(shout, { scale: 2.2, rotate: "-8deg" }, 0, POP, { easing: SPRING });
    this.pop(plaque, at, 0.6);
    const unmarked = { background: "var(--plaque)", borderColor: "var(--rim)" };
    this.from(this.showdown.querySelector(".loser .holder-name"), unmarked, at);
    this.pop(stamp, at + POP, 4);
    if (newCard) this.deal(newCard, startingAt(plaque, newCard), at + POP);
  }

  // The hand makes room only now, since a gap would show who had lost.
  deal(card, { translate }, at) {
    this.from(card, { width: 0, borderWidth: 0 }, at, POP / 2);
    this.from(card, { translate, rotate: "-200deg" }, at, FLIGHT + POP);
    this.move(card, { opacity: [0, 0] }, 0, at);
  }
}
