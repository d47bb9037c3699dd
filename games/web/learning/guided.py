"""The page of a guided game. Its address lists the choices so far, which are played afresh."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.rules.errors import Refusal
from games.rules.game import Game
from games.web.learning import duel_lesson, poker_lesson
from games.web.learning.playthrough import Playthrough
from games.web.learning.script import TEACHER, YOU, Lesson

LESSONS = {lesson.game.key: lesson for lesson in (poker_lesson.LESSON, duel_lesson.LESSON)}


@dataclass(frozen=True)
class _Seat:
    number: int
    name: str
    next_cards: int
    health: int | None
    is_you: bool
    is_site_bot: bool
    player_id: None = None


@dataclass(frozen=True)
class _Table:
    """As much of a `TableView` as the templates of the board and the showdown read."""

    game: Game
    seats: list[_Seat]
    your_seat: _Seat
    others: list[_Seat]
    you: int = YOU
    turn: int = YOU
    your_turn: bool = True


@require_safe
def page(request: HttpRequest, lesson: Lesson) -> HttpResponse:
    play, path = Playthrough(lesson), request.GET.get("moves", "")
    moves = path.split(".") if path else []
    for count, move in enumerate(moves):
        try:
            play.choose(move)
        except Refusal as refusal:
            lost = {"problem": refusal, "sound_part": ".".join(moves[:count])}
            return render(request, "learning/lost.html", lost, status=404)
    table = _table(lesson, play)
    context = {
        "lesson": lesson,
        "game": lesson.game,
        "play": play,
        "past": play.past,
        "round": lesson.game.view(play.state, YOU),
        "table": table,
        "present": (),
        "choices": [(choice, ".".join([*moves, choice])) for choice in play.choices],
        "moves": moves,
        "here": request.get_full_path(),
    }
    return render(request, "learning/lesson.html", context)


def _table(lesson: Lesson, play: Playthrough) -> _Table:
    seats = [
        _Seat(number, name, seat.cards, seat.health, number == YOU, number == TEACHER)
        for number, (name, seat) in enumerate(
            zip((_("You"), str(lesson.teacher)), play.state.seats, strict=True)
        )
    ]
    return _Table(lesson.game, seats, seats[YOU], [seats[TEACHER]])
