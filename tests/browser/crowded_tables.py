"""The fullest turn at each size of table. It runs inside the site, through `Site.shell`."""

import json

from django.db import transaction
from django.utils import timezone

from accounts.actions import create_scripted_player
from games.matches import chat
from games.matches.models import Match, Seat
from tests.support import tables
from tools.benchmarks.site_speed.inside.sign_ins import signed_in

_LONG_BIDS = ["2xK+2x7", "straight5:9", "flush6:H", "3xK+3x7", "straight9:K", "sflush10:KH"]
# By the number of seats: who speaks, counted from the viewer. Five and seven add no new spot.
_SPEAKERS = {2: 0, 3: 1, 4: 3, 6: 5, 8: 2}
_STACKED = (2, 4, 8)


@transaction.atomic
def lay():
    """Prints each table's path, and the session of the player to move."""
    players = [create_scripted_player(f"{'W' * 19}{number}") for number in range(8)]
    matches = {f"{seats} seats": _poker(players[:seats]) for seats in _SPEAKERS}
    matches["duel"] = tables.start(*players[:2], game="duel", rules={"health": 18})
    tables.play(matches["duel"], "3x7", "3xQ")
    matches |= {f"{seats} seats, 4 rounds": _stack(players[:seats]) for seats in _STACKED}
    speakers = [*_SPEAKERS.values(), 1, *(_SPEAKERS[seats] for seats in _STACKED)]
    for match, speaker in zip(matches.values(), speakers, strict=True):
        chat.say(match.pk, tables.in_turn_order(match)[speaker], "Oh really? " * 40, timezone.now())
    Match.objects.update(tournament_name="The Long Autumn Championship of the West")
    laid = {
        name: (f"/m/{match.pk}", signed_in(match.turn_player).session)
        for name, match in matches.items()
    }
    print(json.dumps(laid))


def _poker(players):
    match = _dealt(players)
    tables.play(match, *_LONG_BIDS)
    return match


def _stack(players):
    """On a player's first turn of several moves, which has a note to explain it."""
    match = _dealt(players, open_rounds=4)
    for turn in range(1, min(4, len(players) + 1)):
        tables.play(match, *reversed(_LONG_BIDS[-3:][:turn]))
    return match


def _dealt(players, **rules):
    """With face-up cards, the coach, and the largest hands that the deck allows."""
    cards = min(7, 47 // len(players))
    rules |= {"board": 5, "start_cards": 4, "out_at": cards + 1}
    match = tables.start(*players, rules=rules, coach=True)
    Seat.objects.filter(match=match).update(cards=cards)
    deck = [card for card in match.set_up_game().deck if card not in match.rounds.get().board]
    tables.deal(match, *(" ".join(deck[seat * cards :][:cards]) for seat in range(len(players))))
    return match
