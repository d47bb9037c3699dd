"""What the security walk lacks: play that has gone on a while, and events that have ended."""

from datetime import timedelta

from django.test import Client

from accounts.actions import create_scripted_player
from accounts.models import Club
from games.clubs import rooms as club_rooms
from games.lobby import actions as lobby
from games.matches import agreements, chat, orders, turns
from games.matches.models import Offer
from games.rooms import actions as room_actions
from games.rules.catalogue import GAMES
from games.web.desk.roster_preview import Preview
from games.web.learning.guided import LESSONS
from games.web.learning.playthrough import Playthrough
from tests.security.world import PASSWORD
from tests.support import ladders, rooms, tables, tournaments
from tests.tour.guest_scenes import guest_visits
from tests.tour.site_scenes import site_visits
from tests.tour.visit import Visit


def set_scenes(world):
    """Returns the visits that see them."""
    owners = [*_tables(world), *_tournaments(world), *_ladder(world), *_lessons(), *_ODDS]
    others = [
        *_ways_in(world),
        *_answers(world),
        *_in_a_club(world),
        *_in_a_room(world),
        *guest_visits(world),
    ]
    return [*(Visit("owner", path) for path in owners), *site_visits(world), *others]


_ODDS = ["/odds?hand=KS+2H&bid=three+kings", "/odds?cards=nonsense", "/odds/duel?hand=8S"]


def _ways_in(world):
    names = world.names
    for mode in ("invitation", "closed"):
        for path in ("/", "/accounts/signup/", f"/m/{names['public_waiting']}"):
            yield Visit("stranger", path, sign_up=mode)
    newcomer = f"username=newcomer&email=newcomer@example.invalid&password1={PASSWORD}"
    yield Visit("stranger", f"/m/{names['public_waiting']}/sign-up", newcomer)
    yield Visit("stranger", "/accounts/login/", f"login=owner&password={PASSWORD}")
    yield Visit("stranger", f"/m/{names['private_playing']}?key={names['watch_key']}")
    without_a_password = Client()
    without_a_password.force_login(create_scripted_player("scripted"))
    world.sessions["scripted"] = without_a_password.session.session_key
    yield Visit("scripted", "/accounts/password/set/")


def _answers(world):
    """Pages that only an action leads to."""
    names = world.names
    yield Visit("owner", "/players/extra/relation", "add=follow&next=/accounts/people/")
    order = "round=1&call_from=three aces&raise_to=two aces"
    yield Visit("opponent", f"/m/{names['public_playing']}/order", order)
    roster = "Joueur 1,Joueur 2,Courriel,Setzliste\nextra,owner,new@example.invalid,1\nnonsense"
    yield Visit("owner", f"/tournaments/{names['entering']}/desk/roster", f"pasted={roster}")
    yield Visit("owner", "/players/opponent/report")


def _in_a_club(world):
    """A roster's preview, what is left to do after it, and a room on the club's page."""
    path, pasted = "/clubs/back-room/desk/roster", "rival\nnonsense\nnew@example.invalid"
    yield Visit("owner", path, f"pasted={pasted}")
    preview = Preview.of_upload(b"new@example.invalid").signed()
    yield Visit("owner", path, f"act=take&line=0&preview={preview}")
    club_rooms.open_room(Club.objects.get(slug="back-room").pk, world.owner, world.now)
    yield Visit("owner", "/clubs/back-room")


def _in_a_room(world):
    """A result, a latecomer who talks, and the TV."""
    room = rooms.open_room(world.owner, world.opponent, now=world.now)
    ended = rooms.play(room, world.owner, world.opponent, now=world.now)
    yield Visit("owner", f"/m/{ended.pk}")
    room = rooms.open_room(world.owner, world.opponent, now=world.now)
    (match,) = rooms.deal(room, now=world.now)
    _raise_until(match, world.owner, at_least=2)
    room_actions.join(room.pk, world.players["spectator"], world.now)
    chat.say(match.pk, world.players["spectator"], "Hello", world.now)
    yield Visit("spectator", f"/m/{match.pk}")
    yield Visit("stranger", f"{room.path}/tv")


def _tables(world):
    owner, rival = world.owner, world.opponent
    for game in GAMES:
        playing, waiting, finished = (
            tables.start(owner, rival, game=game, coach=True) for _ in range(3)
        )
        for match, mover in ((playing, owner), (waiting, rival)):
            _play_a_round(match)
            _raise_until(match, mover, at_least=2)
        tables.finish(finished)
        opening = tables.start(owner, rival, game=game)
        _raise_until(opening, owner, at_least=0)
        yield f"/m/{opening.pk}"
        chat.say(playing.pk, rival, "Your move, @owner", world.now)
        lowest = tables.view(playing, owner).legal_moves[0]
        yield from (f"/m/{playing.pk}{query}" for query in ("", "?pick=call", f"?say={lowest}"))
        yield from (f"/m/{playing.pk}?{query}" for query in ("pick=pair", "say=kings"))
        yield from (f"/m/{playing.pk}?say=nonsense", f"/m/{waiting.pk}", f"/m/{finished.pk}")
        yield from (f"/m/{finished.pk}/rounds/{number}" for number in (1, finished.round_number))
        yield from (f"/m/{finished.pk}/review{step}" for step in ("", "/1/1", "/1/2", "/99"))

    ordered = tables.start(owner, rival)
    _raise_until(ordered, rival, at_least=0)
    orders.set_order(ordered.pk, owner, 1, "anything", "")
    _raise_until(ordered, owner, at_least=1)
    yield f"/m/{ordered.pk}"

    guests = [player for player in world.players.values() if player.username in _CROWD]
    rules = {"start_cards": 4, "board": 5, "forfeits": {"card": "Sing", "out": "Make tea"}}
    full = tables.start(owner, *guests, *ladders.players(3), rules=rules)
    _play_a_round(full)
    _raise_until(full, owner, at_least=5)
    paused, late = tables.start(owner, rival), tables.start(owner, rival, *guests[-1:])
    agreements.propose(paused.pk, owner, Offer.Kind.PAUSE, None, world.now)
    tables.time_out(late, world.now)
    against_a_bot = tables.start(owner, bots=["easy"])
    cancelled = tables.open_table(owner)
    lobby.leave(cancelled.pk, owner, world.now)
    yield from (f"/m/{match.pk}" for match in (full, paused, late, against_a_bot, cancelled))
    resigned = tables.start(owner, rival)
    _raise_until(resigned, owner, at_least=2)
    turns.resign(resigned.pk, owner, world.now)
    yield from (f"/m/{resigned.pk}/review/1/1", f"/m/{full.pk}/rounds/1")
    yield from _several_rounds(owner, rival, guests[-1])
    yield _review_of_cards_from_both_hands(owner, rival, world.now)


def _review_of_cards_from_both_hands(owner, rival, now):
    match = tables.start(owner, rival)
    tables.deal(match, "KS 4D", "2H 9C")
    tables.play(match, "3xK", "call")
    turns.resign(match.pk, rival, now)
    return f"/m/{match.pk}/review/1/1"


def _several_rounds(owner, *others):
    """A first turn of several moves, another round seen from it, and the wait after a call."""
    first, waiting = (tables.start(owner, *others, rules={"open_rounds": 4}) for _ in range(2))
    while first.turn_player != owner or first.version == 1:
        tables.play(first, tables.view(first, first.turn_player).legal_moves[0])
    yield from (f"/m/{first.pk}", f"/m/{first.pk}?round=2")
    while waiting.rounds_ended < 2 or waiting.turn_player == owner:
        tables.call_or_raise(waiting)
    yield f"/m/{waiting.pk}"


_CROWD = ("opponent", "spectator", "elsewhere", "rival")


def _play_a_round(match):
    while match.round_number == 1:
        tables.call_or_raise(match)


def _raise_until(match, player, at_least):
    while len(tables.view(match, player).round.bids) < at_least or match.turn_player != player:
        tables.play(match, tables.view(match, match.turn_player).legal_moves[0])


def _tournaments(world):
    field = [world.owner, world.opponent, world.extra]
    swiss = tournaments.start(world.owner, field, name="Finished Swiss", stage_count=2)
    double = tournaments.start(world.owner, field, "double_knockout", name="Double")
    tournaments.play_out(swiss)
    tournaments.favourites_win(double)
    ruled = swiss.pairings.exclude(decision="bye").first()
    for page in ("", "/cross-table", "/pairings", "/players/owner", "/log", "/desk"):
        yield f"{swiss.get_absolute_url()}{page}"
    for query in ("", "?result=none"):
        yield f"{swiss.get_absolute_url()}/desk/tables/{ruled.pk}{query}"
    yield f"{double.get_absolute_url()}/bracket"
    yield from (
        f"/m/{link.match_id}"
        for link in (swiss.pairing_matches.first(), double.pairing_matches.last())
    )

    pair = field[:2]
    timed = tournaments.start(world.owner, pair, "knockout", name="Timed", stage_seconds=7 * 86_400)
    match = tournaments.match_of(timed, world.owner)
    turns.resign(match.pk, world.owner, world.now)
    tournaments.run(timed)
    tournaments.rule(timed, timed.pairings.get(), {world.owner: 1, world.opponent: 2})
    yield from (timed.get_absolute_url(), f"/m/{match.pk}", f"/m/{match.pk}/review")


def _ladder(world):
    ladder, later = ladders.site_ladder(), world.now + timedelta(hours=4)
    for _ in range(3):
        ended = ladders.result(ladder, world.owner, world.opponent, now=later)
    rated = ladders.start(ladder, world.owner, world.opponent)
    challenge = ladders.challenge(ladder, world.extra, world.owner)
    yield from (f"/m/{match.pk}" for match in (ended, rated, challenge))
    yield from (ladder.get_absolute_url(), f"{ladder.get_absolute_url()}/players/owner")
    yield "/players/opponent"


def _lessons():
    """Each step of each, always taking the first choice."""
    for key, lesson in LESSONS.items():
        play, moves = Playthrough(lesson), []
        while play.choices:
            moves.append(play.choices[0])
            play.choose(moves[-1])
            yield f"/learn/{key}?moves={'.'.join(moves)}"
        yield f"/learn/{key}?moves=nonsense"
