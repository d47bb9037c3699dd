"""What the README's pictures show. The cards are chosen, and all else is played."""

import json

from django.test import Client
from django.utils import timezone

from accounts.actions import create_scripted_player
from games.matches import chat
from tests.support import tables, tournaments


def set_scenes():
    """Prints each scene's path, and the session of whoever sees it."""
    names = ("ada", "bo", "cy", "dee", "eli", "fay", "gus", "hal")
    players = [create_scripted_player(name) for name in names]
    scenes = {
        "table": _table(*players[:3]),
        "reveal": _reveal(*players[3:5]),
        "duel": _duel(*players[5:7]),
        "bracket": _bracket(players),
    }
    print(json.dumps({name: (path, _session(who)) for name, (path, who) in scenes.items()}))


def _table(*players):
    match = tables.start(*players, rules={"start_cards": 3})
    first, second, third = tables.in_turn_order(match)
    tables.deal(match, "KS 2H 7D", "9C 9H QS", "KD 4C AS")
    tables.play(match, "1xK", "2x9", "2xK")
    chat.say(match.pk, second, "Two kings? With that face?", timezone.now())
    chat.say(match.pk, third, "Call it, then.", timezone.now())
    return f"/m/{match.pk}", first


def _reveal(*players):
    match = tables.start(*players)
    first, _ = tables.in_turn_order(match)
    tables.deal(match, "QH 7C", "2S JD")
    tables.play(match, "2xQ", "3xQ", "call")
    return f"/m/{match.pk}", first


def _duel(*players):
    match = tables.start(*players, game="duel")
    for choice in (3, 2):
        tables.play(match, tables.view(match, match.turn_player).legal_moves[choice])
    return f"/m/{match.pk}", match.turn_player


def _bracket(players):
    players[-1].is_organiser = True
    event = tournaments.start(players[-1], players, "knockout", name="Friday Knockout")
    tournaments.favourites_win(event)
    return f"{event.get_absolute_url()}/bracket", players[-1]


def _session(player):
    client = Client()
    client.force_login(player)
    return client.session.session_key
