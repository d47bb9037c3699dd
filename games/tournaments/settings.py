"""Which settings make a tournament, and how the log names them."""

from collections.abc import Collection
from datetime import UTC, datetime, timedelta

from accounts.models import Player
from games import clocks
from games.formats import terms
from games.formats.event import Format, TieBreak
from games.ladders import access as ladders
from games.ladders import admission
from games.lobby import plans
from games.matches.errors import Forbidden, InvalidInput
from games.rules.english import listed, one_line, quoted
from games.tournaments.models import LONGEST_NAME, Status, Tournament
from games.tournaments.timing import LONGEST_STAGE

FURTHEST_START = timedelta(days=2 * 366)
LABELS = {
    "name": "the name",
    "about": "the description",
    "game": "the game",
    "rules": "the rules",
    "table_size": "the table size",
    "seconds_per_move": "the time for each move",
    "allows_vacation": "vacations",
    "ladder": "the ladder",
    "format": "the format",
    "stage_count": "the stages",
    "cycles": "the cycles",
    "all_at_once": "all stages at once",
    "best_of": "best of",
    "tiebreaks": "the tie-breaks",
    "by_invitation": "by invitation",
    "lowest_rating": "the lowest rating",
    "highest_rating": "the highest rating",
    "cap": "the cap",
    "starts_at": "the start",
    "check_in_hours": "the hours of check-in",
    "stage_seconds": "the time for each stage",
    "reviews_pairings": "review of pairings",
    "most_no_shows": "no-shows before withdrawal",
    "half_point_byes": "half-point byes",
}
AFTER_THE_START = {
    *("name", "about", "stage_seconds", "reviews_pairings", "most_no_shows", "half_point_byes")
}


def check(tournament: Tournament, changed: Collection[str], by: Player, now: datetime) -> None:
    name = tournament.name
    if not (0 < len(name) <= LONGEST_NAME and name.isprintable() and name == one_line(name)):
        raise InvalidInput(f"A name is one line of 1 to {LONGEST_NAME} visible characters.")
    plans.check_terms(plans.TablePlan(tournament.set_up_game(), tournament.seconds_per_move))
    limit = tournament.stage_seconds
    if limit is not None and not 2 * tournament.seconds_per_move <= limit <= LONGEST_STAGE:
        raise InvalidInput(
            "A stage must last at least two moves’ time, and at most "
            f"{clocks.in_words(LONGEST_STAGE)}."
        )
    if tournament.status != Status.OPEN:
        return
    terms.check_terms(tournament.terms)
    _check_entry(tournament)
    _check_ladder(tournament, by if "ladder" in changed else None)
    start = tournament.starts_at
    if "starts_at" in changed and start and not now < start <= now + FURTHEST_START:
        raise InvalidInput("The start must be in the future, and within two years.")


def in_words(tournament: Tournament, name: str) -> str:
    value = getattr(tournament, name)
    if value in (None, "", []):
        return "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    match name:
        case "name" | "about" | "ladder":
            return quoted(value)
        case "rules":
            return listed(tournament.set_up_game().unusual_rules) or "standard"
        case "seconds_per_move" | "stage_seconds":
            return clocks.in_words(value)
        case "format":
            return terms.TITLES[Format(value)]
        case "tiebreaks":
            return ", ".join(terms.TIEBREAK_NAMES[TieBreak(each)] for each in value)
        case "starts_at":
            return f"{value.astimezone(UTC):%d %B %Y, %H:%M} UTC"
    return str(value)


def _check_entry(tournament: Tournament) -> None:
    lowest, highest = tournament.lowest_rating, tournament.highest_rating
    if lowest and highest and lowest > highest:
        raise InvalidInput("The lowest rating is above the highest.")
    entered = tournament.active_entrants.count() if tournament.pk else 0
    if tournament.cap is not None:
        terms.check_field(tournament.terms, tournament.cap)
        if entered > tournament.cap:
            raise InvalidInput(f"{entered} have entered, which is more than that cap.")
    elif entered > terms.MOST_PLAYERS[Format(tournament.format)]:
        terms.check_field(tournament.terms, entered)


def _check_ladder(tournament: Tournament, chosen_by: Player | None) -> None:
    if (ladder := tournament.ladder) is None:
        return
    if chosen_by and ladder.is_club and not ladders.runs(chosen_by, ladder):
        raise Forbidden(f"Only the organiser of {ladder.name} can rate a tournament on it.")
    if chosen_by and ladder.is_closed:
        raise InvalidInput(f"{ladder.name} is closed to new matches.")
    game, clock = tournament.set_up_game(), tournament.seconds_per_move
    admission.check_game(ladder, game, clock, tournament.allows_vacation)
