"""What a guided game is written in: a tree of choices. The rules decide what each one does."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.utils.functional import Promise

from games.rules.game import Game

Words = str | Promise

YOU, TEACHER = 0, 1


@dataclass(frozen=True)
class Turn:
    """The teacher bids, unless the learner is to open, and the learner chooses."""

    after: str | None
    advice: Words
    choices: Mapping[str, "Turn | Reveal"]


@dataclass(frozen=True)
class Reveal:
    """The end of a round. If the learner did not call, the teacher does."""

    moral: Words
    next_round: "ScriptedRound | None" = None


@dataclass(frozen=True)
class ScriptedRound:
    yours: str
    theirs: str
    first_turn: Turn


@dataclass(frozen=True)
class Lesson:
    game: Game
    teacher: Words
    first_round: ScriptedRound
    # The real game that is offered at the end, and how it differs from this one.
    preset: str
    parting_words: Words
    # A template that names the game's author, if its licence asks for that.
    credit: str = ""
