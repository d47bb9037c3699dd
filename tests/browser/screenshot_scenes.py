"""What the README's pictures show. The cards are chosen, and all else is played."""

import json

from django.test import Client
from django.utils import timezone

from accounts.actions import create_scripted_player
from accounts.guests import create_guest
from games.matches import chat, presence
from tests.support import rooms, tables, tournaments


def set_scenes():
    """Prints each scene's path, and the session of whoever sees it."""
    scenes = {
        "room": _room("Priya", "Tom", "Zoë", "Marcus", "Ines", "Ravi"),
        "table": _table(*_players("Ada", "Bo", "Cyrus", "Dee", "Eli", "Fay")),
        "turn": _turn(*_players("Gus", "Hana", "Ivo", "Jo")),
        "showdown": _showdown(*_players("Kit", "Lena", "Milo", "Nia")),
        "duel": _duel(*_players("Opal", "Pete")),
        "bracket": _bracket(_players("Quin", "Rosa", "Sam", "Tess", "Uma", "Vic", "Wes", "Zoe")),
    }
    print(json.dumps({name: (path, _session(who)) for name, (path, who) in scenes.items()}))


def _players(*names):
    return [create_scripted_player(name) for name in names]


def _start(*players, **options):
    """Everybody has the table open, as on a club night."""
    match = tables.start(*players, seconds_per_move=600, **options)
    for player in players:
        presence.renew(player.username, match.pk, player, timezone.now())
    return match, tables.in_turn_order(match)


def _room(*names):
    """Friends with no accounts, just before the first deal."""
    host, *friends = (create_guest(name, timezone.now()) for name in names)
    return rooms.open_room(host, *friends).path, host


def _table(*players):
    match, seated = _start(*players, rules={"start_cards": 3})
    tables.deal(match, "KS 2H 7D", "9C 9H QS", "KD 4C AS", "7H 7S 3C", "JD TC 5S", "KH 8D 2C")
    tables.play(match, "2xK", "2xK+2x9", "3x7", "3xK", "straight5:J", "3xK+2x7")
    chat.say(match.pk, seated[4], "A full house? With that face?", timezone.now())
    chat.say(match.pk, seated[5], "Call it, then.", timezone.now())
    return f"/m/{match.pk}", seated[0]


def _turn(*players):
    match, seated = _start(*players, rules={"start_cards": 3})
    tables.deal(match, "JS 2D AH", "9C 9H QS", "JD 4C AS", "7H JC 3C")
    tables.play(match, "1xA", "2x9", "2xJ", "2xJ+2x9")
    chat.say(match.pk, seated[3], "Try me", timezone.now())
    return f"/m/{match.pk}", seated[0]


def _showdown(*players):
    """The viewer is about to call a bid that is one card short, even with a wild two."""
    match, seated = _start(*players, rules={"start_cards": 3})
    tables.deal(match, "QH 5C JD", "9S 4D AC", "2H 7C KS", "QS 9D 6H")
    tables.play(match, "2xQ", "2xQ+2x9", "3xQ", "4xQ")
    return f"/m/{match.pk}", seated[0]


def _duel(*players):
    match, seated = _start(*players, game="duel")
    tables.deal(match, "2C 3D 6S 8C 9D QS", "AC AD 5S 7C 9S KD")
    tables.play(match, "2x6", "2x9", "call")
    return f"/m/{match.pk}", seated[1]


def _bracket(players):
    players[-1].is_organiser = True
    event = tournaments.start(players[-1], players, "knockout", name="Friday Knockout")
    tournaments.favourites_win(event)
    return f"{event.get_absolute_url()}/bracket", players[-1]


def _session(player):
    client = Client()
    client.force_login(player)
    return client.session.session_key
