"""Which settings make a tournament, and how the log names them."""

from collections.abc import Collection
from datetime import UTC, datetime, timedelta

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from accounts.models import Player
from games.engine import clocks
from games.engine.formats import terms
from games.engine.formats.event import Format, TieBreak
from games.ladders import access as ladders
from games.ladders import admission
from games.lobby import plans
from games.matches.errors import Forbidden, InvalidInput
from games.rules.phrasing import listed, one_line, quoted
from games.tournaments.models import LONGEST_NAME, Status, Tournament
from games.tournaments.timing import LONGEST_STAGE

FURTHEST_START = timedelta(days=2 * 366)
LABELS = {
    "name": gettext_lazy("the name"),
    "about": gettext_lazy("the description"),
    "game": gettext_lazy("the game"),
    "rules": gettext_lazy("the rules"),
    "table_size": gettext_lazy("the table size"),
    "seconds_per_move": gettext_lazy("the time for each turn"),
    "allows_vacation": gettext_lazy("vacations"),
    "ladder": gettext_lazy("the ladder"),
    "format": gettext_lazy("the format"),
    "stage_count": gettext_lazy("the stages"),
    "cycles": gettext_lazy("the cycles"),
    "all_at_once": gettext_lazy("all stages at once"),
    "best_of": gettext_lazy("best of"),
    "tiebreaks": gettext_lazy("the tie-breaks"),
    "by_invitation": gettext_lazy("by invitation"),
    "lowest_rating": gettext_lazy("the lowest rating"),
    "highest_rating": gettext_lazy("the highest rating"),
    "cap": gettext_lazy("the cap"),
    "starts_at": gettext_lazy("the start"),
    "check_in_hours": gettext_lazy("the hours of check-in"),
    "stage_seconds": gettext_lazy("the time for each stage"),
    "reviews_pairings": gettext_lazy("review of pairings"),
    "most_no_shows": gettext_lazy("no-shows before withdrawal"),
    "half_point_byes": gettext_lazy("half-point byes"),
}
AFTER_THE_START = {
    *("name", "about", "stage_seconds", "reviews_pairings", "most_no_shows", "half_point_byes")
}


def check(tournament: Tournament, changed: Collection[str], by: Player, now: datetime) -> None:
    name = tournament.name
    if not (0 < len(name) <= LONGEST_NAME and name.isprintable() and name == one_line(name)):
        raise InvalidInput(
            _("A name is one line of 1 to %(most)s visible characters.") % {"most": LONGEST_NAME}
        )
    plans.check_terms(plans.TablePlan(tournament.set_up_game(), tournament.seconds_per_move))
    limit = tournament.stage_seconds
    if limit is not None and not 2 * tournament.seconds_per_move <= limit <= LONGEST_STAGE:
        raise InvalidInput(
            _("A stage must last at least two moves’ time, and at most %(length)s.")
            % {"length": clocks.in_words(LONGEST_STAGE)}
        )
    if tournament.status != Status.OPEN:
        return
    terms.check_terms(tournament.terms)
    _check_entry(tournament)
    _check_ladder(tournament, by if "ladder" in changed else None)
    start = tournament.starts_at
    if "starts_at" in changed and start and not now < start <= now + FURTHEST_START:
        raise InvalidInput(_("The start must be in the future, and within two years."))


def in_words(tournament: Tournament, name: str) -> str:
    value = getattr(tournament, name)
    if value in (None, "", []):
        return pgettext("a setting’s value", "none")
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    match name:
        case "name" | "about" | "ladder":
            return quoted(value)
        case "game":
            return str(tournament.set_up_game().title)
        case "rules":
            return listed(tournament.set_up_game().unusual_rules) or pgettext("rules", "standard")
        case "seconds_per_move" | "stage_seconds":
            return clocks.in_words(value)
        case "format":
            return terms.TITLES[Format(value)]
        case "tiebreaks":
            return ", ".join(terms.TIEBREAK_NAMES[TieBreak(each)] for each in value)
        case "starts_at":
            return date_format(value.astimezone(UTC), _("j F Y, H:i e"))
    return str(value)


def _check_entry(tournament: Tournament) -> None:
    lowest, highest = tournament.lowest_rating, tournament.highest_rating
    if lowest and highest and lowest > highest:
        raise InvalidInput(_("The lowest rating is above the highest."))
    entered = tournament.active_entrants.count() if tournament.pk else 0
    if tournament.cap is not None:
        terms.check_field(tournament.terms, tournament.cap)
        if entered > tournament.cap:
            raise InvalidInput(
                _("%(count)s have entered, which is more than that cap.") % {"count": entered}
            )
    elif entered > terms.MOST_PLAYERS[Format(tournament.format)]:
        terms.check_field(tournament.terms, entered)


def _check_ladder(tournament: Tournament, chosen_by: Player | None) -> None:
    if (ladder := tournament.ladder) is None:
        return
    if chosen_by and ladder.club_id and not ladders.runs(chosen_by, ladder):
        raise Forbidden(
            _("Only the organiser of %(ladder)s can rate a tournament on it.")
            % {"ladder": ladder.name}
        )
    if chosen_by and ladder.club_id not in (None, tournament.club_id):
        raise InvalidInput(_("%(ladder)s belongs to another club.") % {"ladder": ladder.name})
    if chosen_by and ladder.is_closed:
        raise InvalidInput(_("%(ladder)s is closed to new matches.") % {"ladder": ladder.name})
    game, clock = tournament.set_up_game(), tournament.seconds_per_move
    admission.check_game(ladder, game, clock, tournament.allows_vacation)
