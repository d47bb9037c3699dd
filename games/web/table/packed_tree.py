"""The tree of bids, small enough to come with a page. bid-tree.js unpacks it.

Thousands of bids share their parts. So a bid's text is cut into pieces, and each answer carries
only the pieces that it settles: in "three kings and two sevens", the last answer carries "sevens".
Many answers and questions then come out alike, and are sent once.
"""

import re
from collections.abc import Sequence
from itertools import pairwise, zip_longest
from typing import Any

from games.rules.game import Game
from games.rules.phrasing import capitalised
from games.web.table.bid_faces import faces
from games.web.table.bid_tree import BidTree, Branch

Row = tuple[str, ...]


def packed(game: Game, tree: BidTree) -> dict[str, Any]:
    """Answers and questions, which name each other by number. The last answer is the root.

    An answer is its key, its label, the question that follows it if any, and its pieces.
    A question is its words, and the steps from each of its answers' numbers to the next.
    """
    texts = _in_pieces(game, tree.codes)
    answers: dict[Row, int] = {}
    questions: dict[tuple[str, tuple[int, ...]], int] = {}

    def pack(branch: Branch, settled: Row) -> int:
        shared = _shared(texts[branch.start : branch.stop])
        pieces = ["" if old else new for new, old in zip_longest(shared, settled)]
        question = ""
        if branch.branches:
            numbers = [pack(each, shared) for each in branch.branches]
            steps = tuple(number - last for last, number in pairwise([0, *numbers]))
            question = str(questions.setdefault((branch.question, steps), len(questions)))
        return answers.setdefault((branch.key, branch.label, question, *pieces), len(answers))

    pack(tree.root, ())
    # Column by column, the answers repeat themselves, and compress to two thirds.
    columns = [_joined(column) for column in zip(*answers, strict=True)]
    return {"columns": columns, "questions": list(questions)}


def _in_pieces(game: Game, codes: Sequence[str]) -> list[Row]:
    """Joined, a bid's pieces are three lines: its words, its code, and its cards between commas."""
    lines = (
        [re.findall(r"\S+\s*", capitalised(game.words(code))) for code in codes],
        [re.findall(r"[a-z]+\d*|.", code) for code in codes],
        [re.findall("10|.", ",".join(faces(game, code))) for code in codes],
    )
    return [
        (*words, "\n", *code, "\n", *cards)
        for words, code, cards in zip(*map(_padded, lines), strict=True)
    ]


def _padded(rows: Sequence[list[str]]) -> list[list[str]]:
    width = max(map(len, rows))
    return [row + [""] * (width - len(row)) for row in rows]


def _shared(texts: Sequence[Row]) -> Row:
    """The pieces that are the same in all the texts, with "" for the others."""
    return tuple(each[0] if len(set(each)) == 1 else "" for each in zip(*texts, strict=True))


def _joined(cells: Sequence[str]) -> str:
    return "|".join(cell.replace("|", "¦") for cell in cells)
