// Builds a move in the browser, from the legal ones that came with the turn. Only typed words and
// the finished move go to the server.

import { announce } from "./announcer.js";
import { bidCoded, flagsOf, follow } from "./bid-tree.js";
import { answerButton, backButton, cardsOf, chanceNote, element, fill } from "./picker-parts.js";
import { focusOn, pickButton, questionParts, wordFor } from "./picker-parts.js";

const byId = (id) => document.getElementById(id);
const bidBox = byId("say");
const shownPosition = () => byId("picker")?.dataset.at;
let position = shownPosition();
// The words that the server has been asked to read, until it answers or a tap overtakes them.
let asked = null;

// The function that gives the best chance among a branch's bids.
function coachFor({ figures, grades }, legal, offered) {
  const ofLegalBids = grades.values();
  const all = [...legal].map((flag) => (flag === "1" ? ofLegalBids.next().value : 0));
  const ofOffered = all.map((grade, at) => (offered[at] === "1" ? grade : 0));
  return ({ start, stop }) => figures[Math.max(...ofOffered.slice(start, stop))];
}

function readTurn(picker) {
  const { legal, meant, lowest, whyNoCall, coach } = JSON.parse(picker.dataset.turn);
  const offered = flagsOf(meant && "typed" in picker.dataset ? meant : legal);
  const chanceOf = coach && coachFor(coach, flagsOf(legal), offered);
  return { offered, lowest: bidCoded(lowest), whyNoCall, chanceOf };
}

const chanceOfBid = (turn, { number }) => turn.chanceOf?.({ start: number, stop: number + 1 });

function quickButtons(turn) {
  const { lowest, whyNoCall } = turn;
  return [
    !whyNoCall && pickButton("call", "call", wordFor("call")),
    lowest && answerButton({ pick: "lowest", label: lowest.words }, lowest, chanceOfBid(turn, lowest)),
  ];
}

function ask(turn, step) {
  const [form, isFirst] = [byId("choices"), step.back === null];
  const parts = questionParts(form, step, { quick: isFirst && quickButtons(turn), chanceOf: turn.chanceOf });
  fill(form, isFirst ? parts : [...parts, backButton(step.back)]);
  fill(byId("send"), []);
  byId("send").elements.move.value = "";
  byId("picker").dataset.step = isFirst ? "first" : "question";
}

function readBack({ move, back, said, kind, label }) {
  fill(byId("choices"), [backButton(back)]);
  fill(byId("send"), [
    element("p", { id: "read-back", class: "read-back" }, ...said),
    element("button", { class: kind, "aria-describedby": "read-back" }, ...label),
  ]);
  byId("send").elements.move.value = move;
  byId("picker").dataset.step = move === "call" ? "call" : "bid";
}

function readBidBack(turn, { bid, back }) {
  const chance = chanceOfBid(turn, bid);
  const label = [wordFor("send"), ...chanceNote(chance && wordFor("likely").replace("{chance}", chance))];
  const said = [cardsOf(bid), element("q", {}, bid.words)];
  readBack({ move: bid.code, back, said, kind: "primary", label });
}

function readCallBack() {
  const said = [byId("call-read-back").content.cloneNode(true)];
  const label = [`${wordFor("call")} ${wordFor("showTheCards")}`];
  readBack({ move: "call", back: "", said, kind: "call", label });
}

function tellOf(problem) {
  byId("problem").textContent = problem;
  bidBox.ariaInvalid = false;
  if (problem) announce(problem);
}

function focusOnTheStep() {
  const picker = byId("picker");
  const next = picker.querySelector("#send button") ?? picker.querySelector(".options");
  focusOn(picker.dataset.step === "first" ? picker : next);
}

function choose(pick) {
  const picker = byId("picker");
  // Typed words narrow the choice only until the player starts again.
  if (["", "lowest", "call"].includes(pick)) delete picker.dataset.typed;
  const turn = readTurn(picker);
  if (pick === "call" && turn.whyNoCall) return tellOf(turn.whyNoCall);
  if (pick === "lowest" && !turn.lowest) return tellOf(wordFor("noRaise"));
  const step = pick === "lowest" ? { bid: turn.lowest, back: "" } : follow(pick, turn.offered);
  if (pick === "call") readCallBack();
  else if (step.bid) readBidBack(turn, step);
  else ask(turn, step);
  tellOf("");
  focusOnTheStep();
}

document.addEventListener("submit", (event) => {
  const { id } = event.target;
  if (id === "typed") asked = bidBox.value;
  if (id !== "choices" && id !== "keyed") return;
  event.preventDefault();
  if (byId("send").matches(".htmx-request")) return;
  asked = null;
  choose(event.submitter.value);
});

// A half-picked move stays for as long as the position that it answers, unless words replace it.
document.addEventListener("htmx:oobBeforeSwap", (event) => {
  const sent = event.detail.fragment.querySelector("#picker")?.dataset;
  if (!sent || sent.at !== position) return;
  if (asked === null || !("typed" in sent)) event.preventDefault();
});

function showWhatWasRead() {
  const isRefused = byId("picker").dataset.step === "first";
  const typing = document.activeElement.closest("input");
  const isStillTyping = typing && (typing !== bidBox || bidBox.value !== asked);
  if (!isRefused && !isStillTyping) focusOnTheStep();
  asked = null;
}

// After place.js, which puts back whatever was typed.
document.addEventListener("page:updated", ({ detail }) => {
  if (position !== shownPosition()) [position, asked, bidBox.value] = [shownPosition(), null, ""];
  else if (detail.sender === "typed" && asked !== null) showWhatWasRead();
});
