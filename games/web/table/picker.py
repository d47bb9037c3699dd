"""Narrows the legal moves to one, by taps or from typed words.

Its whole state is `pick`, the keys chosen so far, so that it works as plain links too.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.rules.errors import IllegalMove
from games.rules.game import Choice, Game
from games.rules.state import CALL, SeatView
from games.rules.typed_bids import is_call, normalised

# The pick that stands for the lowest raise, whatever that is now.
LOWEST = "lowest"
_QUICK_RAISES = 3
_MOST_READINGS = 13


class Option(NamedTuple):
    label: str
    pick: str
    # The legal bids that it leads to.
    bids: tuple[str, ...]


@dataclass(frozen=True)
class Picker:
    """Either asks a question, or holds the one move that is ready to be read back and sent."""

    pick: str = ""
    question: str = ""
    options: tuple[Option, ...] = ()
    trail: tuple[str, ...] = ()
    back: str | None = None
    ready: str | None = None
    quick_raises: tuple[Option, ...] = ()
    may_call: bool = False

    @property
    def longest_label(self) -> int:
        return max(len(option.label) for option in self.options)

    @property
    def has_groups(self) -> bool:
        return any(len(option.bids) > 1 for option in self.options)


def by_taps(game: Game, view: SeatView, pick: str) -> Picker:
    """Follows `pick` for as long as it leads to legal moves, skipping foregone questions."""
    moves = game.legal_moves(view)
    if pick == CALL and CALL in moves:
        return Picker(pick=CALL, back="", ready=CALL)
    paths = {code: game.choices(code) for code in moves if code != CALL}
    quick = tuple(_whole_bid(game, code) for code in list(paths)[:_QUICK_RAISES])
    if pick == LOWEST and quick:
        return Picker(pick=quick[0].pick, back="", ready=quick[0].bids[0])
    wanted = pick.split(".")
    keys: list[str] = []
    trail: list[str] = []
    back = None
    while len(paths) > 1 or not keys:
        depth = len(keys)
        answers = {path[depth].key: path[depth] for path in paths.values()}
        if depth and len(answers) == 1:
            (key,) = answers
        elif depth < len(wanted) and wanted[depth] in answers:
            key, back = wanted[depth], ".".join(keys)
        else:
            ordered = sorted(answers.values(), key=lambda answer: answer.order)
            return Picker(
                pick=".".join(keys),
                question=ordered[0].question if ordered else "",
                options=_options(ordered, keys, paths),
                trail=tuple(trail),
                back=back,
                quick_raises=() if depth else quick,
                may_call=CALL in moves and not depth,
            )
        keys.append(key)
        trail.append(answers[key].label)
        paths = {code: path for code, path in paths.items() if path[depth].key == key}
    (code,) = paths
    return Picker(pick=_whole_bid(game, code).pick, back=back, ready=code)


def by_words(game: Game, view: SeatView, text: str) -> Picker:
    """Raises a Refusal that says why, if the words name no legal move."""
    for option in by_taps(game, view, "").options:
        if normalised(option.label) == normalised(text):
            return by_taps(game, view, option.pick)
    readings = [CALL] if is_call(text) else game.readings(text)
    legal = [move for move in game.legal_moves(view) if move in readings]
    if not legal:
        game.check(view, readings[-1])
    if len(legal) > _MOST_READINGS:
        too_many = ngettext(
            "That could be %(count)d bid. Name its rank or its suit too.",
            "That could be %(count)d bids. Name its rank or its suit too.",
            len(legal),
        )
        raise IllegalMove(too_many % {"count": len(legal)})
    if len(legal) > 1:
        options = tuple(_whole_bid(game, code) for code in legal)
        return Picker(question=_("Which did you mean?"), options=options, back="")
    (move,) = legal
    return Picker(pick=CALL if move == CALL else _whole_bid(game, move).pick, back="", ready=move)


def _options(
    answers: Sequence[Choice], keys: Sequence[str], paths: Mapping[str, Sequence[Choice]]
) -> tuple[Option, ...]:
    bids: dict[str, list[str]] = {answer.key: [] for answer in answers}
    for code, path in paths.items():
        bids[path[len(keys)].key].append(code)
    return tuple(
        Option(answer.label, ".".join([*keys, answer.key]), tuple(bids[answer.key]))
        for answer in answers
    )


def _whole_bid(game: Game, code: str) -> Option:
    pick = ".".join(choice.key for choice in game.choices(code))
    return Option(game.words(code), pick, (code,))
