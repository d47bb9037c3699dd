"""The demo's ladders and friendly tables."""

from games.clubs import announcements, founding, membership
from games.engine import bots
from games.engine.clocks import DAY
from games.ladders import access, organising
from games.ladders.models import Ladder
from games.lobby.plans import TablePlan
from games.management.demo.cast import Cast
from games.management.demo.past_play import PastPlay
from games.matches.models import Match
from games.rooms import actions as rooms
from games.rooms import dealing
from games.rooms.terms import Terms
from games.rules.catalogue import PRESETS, set_up

CLOCK = 7 * DAY
QUICK = PRESETS["quick"].rules
# One round settles it, which keeps the demo quick to make.
SUDDEN_DEATH = {"start_cards": 3, "out_at": 4}


def found_club(past: PastPlay, cast: Cast) -> Ladder:
    """Gives its ladder."""
    about = {"name": "The Thursday Club", "about": "Cards on Thursdays, and lies all week."}
    club = founding.create(cast.organiser, about, past.now)
    for player in (cast.newcomer, *cast.regulars):
        membership.join(club.pk, player, past.now)
    text = "**Welcome!** The ladder is open all week. Challenge anyone."
    announcements.announce(club.pk, text, cast.organiser, past.now)
    game = set_up("poker", SUDDEN_DEATH | {"wild_twos": False}, 2)
    settings = {"name": "The Back Room", "about": "One round, three cards each, nothing wild."}
    return organising.create(club.pk, cast.organiser, game, CLOCK, settings, past.now)


def play_club_night(past: PastPlay, cast: Cast, ladder: Ladder) -> None:
    members = past.rng.sample([cast.newcomer, *cast.regulars[:5]], 6)
    plan = TablePlan(ladder.set_up_game(), CLOCK, ladder=ladder)
    for pair in zip(members[::2], members[1::2], strict=True):
        past.play_out(past.seat(pair, plan))


def play_rated_duel(past: PastPlay, cast: Cast) -> None:
    plan = TablePlan(set_up("duel", {}, 2), CLOCK, ladder=access.named("duel"))
    rival = cast.regulars[0]
    match = past.seat([cast.newcomer, rival], plan)
    past.say(match, rival, "This town is not big enough for the two of us.")
    past.play_out(match)
    past.say(match, cast.newcomer, "Good game. Again next week?")


def play_in_a_room(past: PastPlay, cast: Cast) -> None:
    room = rooms.open_room(cast.newcomer, past.now, Terms("quick", bots=[bots.DEFAULT_LEVEL]))
    for friend in cast.regulars[:2]:
        rooms.join(room.pk, friend, past.now)
    match = Match.objects.get(pk__in=dealing.deal(room.pk, cast.newcomer, past.now))
    past.play_out(match)
    past.say(match, cast.regulars[1], "Same time next week?")


def start_friendlies(past: PastPlay, cast: Cast) -> None:
    host, second, third = cast.regulars[:3]
    rules = {"board": 3, "forfeits": {"card": "Tell a joke", "out": "Make the tea"}}
    plan = TablePlan(set_up("poker", rules, 4), CLOCK)
    match = past.seat([host, second, third, cast.newcomer], plan)
    past.say(match, host, f"Welcome, @{cast.newcomer}. Whoever goes out makes the tea.")
    past.play_into_round(match, 2)
    past.say(match, second, "I have never bluffed in my life.")
    past.say(match, third, "That is the first one, then.")

    bot = [bots.DEFAULT_LEVEL]
    for game in ("poker", "duel"):
        past.seat([cast.newcomer], TablePlan(set_up(game, {}, 2), CLOCK, bots=bot, coach=True))


def open_tables(past: PastPlay, cast: Cast) -> None:
    past.seat(cast.regulars[-2:], TablePlan(set_up("poker", PRESETS["odds"].rules, 3), CLOCK))
    rated = TablePlan(set_up("duel", {}, 2), CLOCK, ladder=access.named("duel"))
    past.seat([cast.regulars[3]], rated)
