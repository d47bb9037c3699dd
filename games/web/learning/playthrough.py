"""Plays a lesson's script through the real rules."""

from django.utils.translation import gettext as _

from games.matches.seat_view import PastRound
from games.rules.errors import IllegalMove
from games.rules.phrasing import quoted
from games.rules.state import CALL, Deal
from games.web.learning.script import TEACHER, YOU, Lesson, Reveal, ScriptedRound, Turn

DEAL = "deal"


class Playthrough:
    def __init__(self, lesson: Lesson) -> None:
        self.game = lesson.game
        self.state = self.game.start(TEACHER if lesson.first_round.first_turn.after else YOU)
        self.past: PastRound | None = None
        self.scene: Turn | Reveal
        self._deal(lesson.first_round)

    @property
    def choices(self) -> list[str]:
        if isinstance(self.scene, Turn):
            return list(self.scene.choices)
        return [DEAL] if self.scene.next_round else []

    def choose(self, choice: str) -> None:
        if choice not in self.choices:
            raise IllegalMove(
                _("%(move)s is not one of the choices at that point.") % {"move": quoted(choice)}
            )
        if isinstance(self.scene, Reveal):
            assert self.scene.next_round is not None
            self._deal(self.scene.next_round)
            return
        scene = self.scene.choices[choice]
        self._play(YOU, choice)
        if isinstance(scene, Turn):
            self._prompt(scene)
            return
        if choice != CALL:
            self._play(TEACHER, CALL)
        self.scene = scene

    def _deal(self, round: ScriptedRound) -> None:
        hands = tuple(round.yours.split()), tuple(round.theirs.split())
        self.state, self.past = self.game.begin_round(self.state, Deal(hands)), None
        self._prompt(round.first_turn)

    def _prompt(self, turn: Turn) -> None:
        if turn.after:
            self._play(TEACHER, turn.after)
        self.scene = turn

    def _play(self, seat: int, move: str) -> None:
        before, round = self.state, self.state.round
        self.state, result = self.game.play(before, seat, move)
        if result and (deal := round.deal):
            showdown = self.game.showdown(deal, round.bids, [each.health for each in before.seats])
            self.past = PastRound(
                round.number, result, deal.board, round.bids, deal.hands, showdown
            )
