// Walks the tree of bids that came with the page. It knows no rule: the server flags the bids on
// offer, as a string with a "1" or a "0" for each. picker.py takes the same steps.

let tree;

// The reverse of packed_tree.py.
function unpack({ columns, questions }) {
  const [keys, labels, follows, ...pieces] = columns.map((column) => column.split("|"));
  const bids = [];

  function grow(answer, settled, path) {
    const text = pieces.map((column, at) => settled[at] || column[answer]);
    const [question, steps] = questions[follows[answer]] ?? ["", []];
    const [start, branches] = [bids.length, []];
    let number = 0;
    for (const step of steps) {
      number += step;
      branches.push(grow(number, text, [...path, keys[number]]));
    }
    if (!question) {
      const [words, code, cards] = text.join("").split("\n");
      bids.push({ number: start, words, code, cards: cards ? cards.split(",") : [] });
    }
    const stop = bids.length;
    return { key: keys[answer], label: labels[answer], pick: path.join("."), start, stop, question, branches };
  }

  return { root: grow(keys.length - 1, [], []), bids };
}

function theTree() {
  tree ??= unpack(JSON.parse(document.getElementById("bid-tree").textContent));
  return tree;
}

export const flagsOf = (hex) => BigInt(`0x${hex}`).toString(2).padStart(theTree().bids.length, "0");
export const bidCoded = (code) => theTree().bids.find((bid) => bid.code === code);
export const bidOf = (answer) => (answer.question ? null : theTree().bids[answer.start]);

// Follows the keys of `pick` to a question or to a bid. It skips a question that has one answer,
// but never the first. `back` is the pick of the last question that was asked.
export function follow(pick, flags) {
  const wanted = pick.split(".");
  const trail = [];
  let [at, back] = [theTree().root, null];
  while (at.question) {
    const answers = at.branches.filter((each) => flags.slice(each.start, each.stop).includes("1"));
    const isForegone = trail.length > 0 && answers.length === 1;
    const chosen = isForegone ? answers[0] : answers.find(({ key }) => key === wanted[trail.length]);
    if (!chosen) return { question: at.question, answers, trail, back };
    if (!isForegone) back = at.pick;
    trail.push(chosen.label);
    at = chosen;
  }
  return { bid: bidOf(at), back };
}
