"""Narrows the legal moves to one, by taps or from typed words.

Its whole state is `pick`, the keys chosen so far, so that it works as a plain form too.
picker.js takes the same steps in the browser, from `Picker.for_the_script`.
"""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from django.http import QueryDict
from django.utils.translation import gettext as _

from games.matches.seat_view import MatchView
from games.rules.errors import Refusal
from games.rules.game import Game
from games.rules.phrasing import capitalised
from games.rules.state import CALL, SeatView
from games.web.table import bid_tree
from games.web.table.bid_tree import Branch, Flags
from games.web.table.coach import Coach
from games.web.table.picker_steps import Option, Step
from games.web.tags.bids import call_name

# The pick that stands for the lowest raise.
LOWEST = "lowest"


class Picker:
    """One turn's legal moves, and the step that the player has reached among them."""

    def __init__(self, game: Game, view: SeatView, coached: bool = False) -> None:
        self.game, self.view, self.tree = game, view, bid_tree.of(game)
        moves = game.legal_moves(view)
        self.may_call = CALL in moves
        self.raises = moves[:-1] if self.may_call else moves
        self.legal = self.tree.flags(self.raises)
        self.coached = coached
        self.heard_words = ""

    @cached_property
    def step(self) -> Step:
        return self.by_taps("")

    @cached_property
    def coach(self) -> Coach | None:
        return Coach(self.game, self.view, self.raises) if self.coached else None

    def by_taps(self, pick: str) -> Step:
        """Follows `pick` for as long as it leads to legal moves."""
        if pick == CALL and self.may_call:
            return Step(back="", ready=CALL)
        if pick == LOWEST and self.raises:
            return Step(back="", ready=self.raises[0])
        return self._follow(pick.split("."), self.legal)

    def by_words(self, text: str) -> Step:
        """Raises a Refusal that says why, if the words fit no legal move."""
        meaning = self.game.read(text)
        legal = self.game.legal_among(self.view, meaning)
        if meaning.move:
            return Step(back="", ready=meaning.move)
        meant = self.tree.flags(legal)
        if meaning.asks:
            step = Step(_("Which did you mean?"), self._readings(meaning.moves))
        else:
            step = self._follow(meaning.pick, meant, may_finish=False)
        return replace(step, back="", meant=meant)

    @cached_property
    def lowest(self) -> Option | None:
        return self._whole_bid(self.raises[0], LOWEST) if self.raises else None

    @property
    def ready_chance(self) -> str:
        return self._best([self.step.ready])

    @property
    def for_the_script(self) -> str:
        turn = {
            "legal": bid_tree.in_hex(self.legal),
            "meant": self.step.meant and bid_tree.in_hex(self.step.meant),
            "lowest": self.raises[0] if self.raises else "",
            "whyNoCall": self._why_no_call(),
            "coach": self.coach and self.coach.for_the_script(self.tree.codes),
        }
        return json.dumps(turn, separators=(",", ":"), ensure_ascii=False)

    def _follow(self, wanted: Sequence[str], offered: Flags, may_finish: bool = True) -> Step:
        """Skips a question that has one answer, but never the first."""
        at, back = self.tree.root, None
        path: list[Branch] = []
        while at.branches:
            answers = {each.key: each for each in at.branches if each.count(offered)}
            key = wanted[len(path)] if len(path) < len(wanted) else ""
            is_foregone = bool(path) and len(answers) == 1
            chosen = next(iter(answers.values())) if is_foregone else answers.get(key)
            if chosen is None or not (chosen.branches or may_finish):
                options = tuple(self._option(path, each, offered) for each in answers.values())
                question = at.question if options else _("No raise is left.")
                return Step(question, options, tuple(each.label for each in path), back)
            if not is_foregone:
                back = _pick(path)
            path.append(at := chosen)
        return Step(back=back, ready=self.tree.codes[at.start])

    def _option(self, path: Sequence[Branch], answer: Branch, offered: Flags) -> Option:
        code = "" if answer.branches else self.tree.codes[answer.start]
        numbers = range(answer.start, answer.stop) if self.coach else ()
        chance = self._best([self.tree.codes[at] for at in numbers if offered[at] == "1"])
        return Option(answer.label, _pick([*path, answer]), code, chance)

    def _readings(self, codes: Sequence[str]) -> tuple[Option, ...]:
        """Those that are no raise are listed too, so that nobody takes another for their own."""
        fitting = set(self.game.legal_moves(replace(self.view, bids=())))
        options = [
            self._whole_bid(code, self._pick_of(code) if code in self.raises else "")
            for code in codes
            if code in fitting
        ]
        if CALL in codes and self.may_call:
            options.append(Option(call_name(self.game), CALL, "", ""))
        return tuple(options)

    def _pick_of(self, code: str) -> str:
        return ".".join(choice.key for choice in self.game.choices(code))

    def _whole_bid(self, code: str, pick: str) -> Option:
        words = capitalised(self.game.words(code))
        return Option(words, pick, code, self._best([code]) if pick else "")

    def _best(self, codes: Sequence[str]) -> str:
        return self.coach.best(codes) if self.coach else ""

    def _why_no_call(self) -> str:
        try:
            self.game.check(self.view, CALL)
        except Refusal as refusal:
            return str(refusal)
        return ""


def _pick(path: Sequence[Branch]) -> str:
    return ".".join(each.key for each in path)


def as_asked(view: MatchView, query: QueryDict) -> tuple[Picker | None, str]:
    """The picker as a request leaves it, and why its typed words were refused, if they were."""
    table = view.table
    if view.round is None or not table.your_turn:
        return None, ""
    picker = Picker(table.game, view.round, table.coach)
    # A choice answers the position in which it was made, and no later one.
    if query.get("at", str(table.version)) != str(table.version):
        return picker, ""
    try:
        if text := query.get("say", "").strip():
            picker.heard_words = text
            picker.step = picker.by_words(text)
        elif pick := query.get("pick"):
            picker.step = picker.by_taps(pick)
    except Refusal as refusal:
        return picker, str(refusal)
    return picker, ""
