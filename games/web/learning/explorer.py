"""The odds explorer's pages. htmx fetches them whole, and takes the parts that it wants."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.limits import rates
from games.rules.cards import SUITS, Card
from games.rules.duel.bets import TOKENS, TRACK
from games.rules.duel.game import ROUNDS, Duel
from games.rules.errors import Refusal
from games.rules.game import Game
from games.rules.poker.game import Poker
from games.rules.state import SeatView, Standing
from games.web.learning.forms import DuelOddsForm, HandForm, PokerOddsForm
from games.web.learning.sheet import Sheet
from games.web.rate_limits import limited
from games.web.tags.chances import in_figures

_MOST_READINGS = 4


@require_safe
@limited(rates.ODDS)
def poker(request: HttpRequest) -> HttpResponse:
    form = PokerOddsForm(request.GET)
    game = Poker({"wild_twos": form.wild_twos}, 2)
    context = _hand_picker(request, form, game)
    if form.is_valid():
        sheet = context["sheet"] = Sheet(game, form.known, form.cleaned_data["cards"])
        if text := request.GET.get("bid", "").strip():
            try:
                found = sheet.look_up(text)
                context |= {"found": found[:_MOST_READINGS], "reading_count": len(found)}
            except Refusal as refusal:
                context["problems"] = [str(refusal)]
    return render(request, "learning/poker_odds.html", context)


@require_safe
@limited(rates.ODDS)
def duel(request: HttpRequest) -> HttpResponse:
    form, game = DuelOddsForm(request.GET), Duel({}, 2)
    context = _hand_picker(request, form, game)
    if form.is_valid():
        view = context["view"] = _duel_view(tuple(form.known))
        context["ranks"] = [
            (rank, [in_figures(game.chance(view, f"{tokens}x{rank}")) for tokens in TOKENS])
            for rank in TRACK
        ]
    return render(request, "learning/duel_odds.html", context)


def _hand_picker(request: HttpRequest, form: HandForm, game: Game) -> dict[str, Any]:
    suits = ([card for card in game.deck if card[1] == suit] for suit in reversed(SUITS))
    return {
        "form": form,
        "game": game,
        "deck": [card for suit in suits for card in suit],
        "problems": [problem for errors in form.errors.values() for problem in errors],
        "here": request.path,
    }


def _duel_view(hand: tuple[Card, ...]) -> SeatView:
    """The size of a hand tells the round. Without one, this is an onlooker's first round."""
    size = len(hand) or ROUNDS
    return SeatView(0, hand, (), (Standing(size),) * 2, ROUNDS + 1 - size, turn=0, bids=())
