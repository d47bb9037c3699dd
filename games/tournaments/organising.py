"""Creating a tournament, changing its settings, sharing its desk, and speaking to its players."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import clubs, relations
from accounts.audit import mention
from accounts.models import Player
from games.engine.formats.event import Format
from games.engine.formats.terms import DEFAULT_TIEBREAKS
from games.ladders.slugs import save_under_a_free_slug
from games.matches.access import check_not_suspended
from games.matches.errors import Forbidden, InvalidInput
from games.matches.reasons import checked_reason
from games.notifications import announcements
from games.tournaments import access, entries, log, news, settings
from games.tournaments.access import WrongTime
from games.tournaments.models import LIVE, WILLING, Status, Tournament

MOST_UNFINISHED = 200
MOST_CO_ORGANISERS = 10


@transaction.atomic
def create(
    organiser: Player, chosen: Mapping[str, Any], now: datetime, is_automatic: bool = False
) -> Tournament:
    """The settings have the names of the model's fields. A club's ladder brings its club."""
    ladder = chosen.get("ladder")
    club = chosen.get("club") or (ladder and ladder.club)
    if chosen.get("club") and not clubs.organises(club, organiser):
        raise Forbidden(_("Only a club’s organisers can create its tournaments."))
    if not (organiser.organises or clubs.organises(club, organiser)):
        raise Forbidden(_("Only an organiser can create a tournament. Ask an admin for the role."))
    check_not_suspended(organiser, now)
    if Tournament.objects.filter(organiser=organiser, status__in=LIVE).count() >= MOST_UNFINISHED:
        raise InvalidInput(
            _("You run %(most)s tournaments. Finish or cancel one first.")
            % {"most": MOST_UNFINISHED}
        )
    tiebreaks = {"tiebreaks": list(DEFAULT_TIEBREAKS[Format(chosen["format"])])}
    tournament = Tournament(
        organiser=organiser, created_at=now, due_at=now, **tiebreaks | {**chosen, "club": club}
    )
    settings.check(tournament, chosen, organiser, now)
    tournament.rules = tournament.set_up_game().rules
    save_under_a_free_slug(tournament)
    log.record(tournament, None if is_automatic else organiser, now, _("Created the tournament."))
    return tournament


def change(
    tournament_id: int, chosen: Mapping[str, Any], by: Player, reason: str, now: datetime
) -> None:
    with access.ruling(tournament_id, by, now, *LIVE, Status.FINISHED) as tournament:
        reason = checked_reason(reason)
        # Stored rules lack any house rule that is newer than the tournament.
        tournament.rules = tournament.set_up_game().rules
        after = {
            name: value for name, value in chosen.items() if getattr(tournament, name) != value
        }
        if not after:
            raise InvalidInput(_("Nothing was changed."))
        if tournament.status != Status.OPEN and not after.keys() <= settings.AFTER_THE_START:
            raise WrongTime(
                _("The game, the format and the terms of entry are fixed by the start.")
            )
        before = {name: settings.in_words(tournament, name) for name in after}
        for name, value in after.items():
            setattr(tournament, name, value)
        if after.get("ladder"):
            tournament.club = tournament.club or after["ladder"].club
        settings.check(tournament, after, by, now)
        changes = "; ".join(
            f"{settings.LABELS[name]}: {before[name]} → {settings.in_words(tournament, name)}"
            for name in after
        )
        text = _("Changed %(changes)s.") % {"changes": changes}
        line = log.record(tournament, by, now, text, reason)
        if after.keys() & {"starts_at", "check_in_hours"}:
            tournament.check_in_is_called = False
        if after.keys() - settings.AFTER_THE_START:
            news.tell_everyone(tournament, _("its terms have changed"), text, now, ruling=line)
            entries.fill_from_waiting_list(tournament, now)


def add_co_organiser(tournament_id: int, player: Player, by: Player, now: datetime) -> None:
    """They need no role, and can do all but choose co-organisers."""
    with access.ruling(tournament_id, by, now, *Status) as tournament:
        _check_owns(by, tournament)
        if player.pk == tournament.organiser_id or player in tournament.co_organisers.all():
            raise InvalidInput(_("%(name)s already runs this tournament.") % {"name": player})
        if player.pk in relations.kept_apart_from(by):
            raise Forbidden(
                _("%(name)s cannot be added by you, because of a block.") % {"name": player}
            )
        if tournament.co_organisers.count() >= MOST_CO_ORGANISERS:
            raise InvalidInput(
                _("A tournament has at most %(most)s co-organisers.") % {"most": MOST_CO_ORGANISERS}
            )
        tournament.co_organisers.add(player)
        text = _("Made %(name)s a co-organiser.") % {"name": mention(player.pk)}
        log.record(tournament, by, now, text)
        bodies = {player.pk: _("You can now run it from its desk.")}
        headline = _("you are a co-organiser")
        news.tell_each(tournament, bodies, headline, now, "tournament_desk", sender=by)


def remove_co_organiser(tournament_id: int, player: Player, by: Player, now: datetime) -> None:
    with access.ruling(tournament_id, by, now, *Status) as tournament:
        if by != player:
            _check_owns(by, tournament)
        if player not in tournament.co_organisers.all():
            raise InvalidInput(_("%(name)s is not a co-organiser.") % {"name": player})
        tournament.co_organisers.remove(player)
        log.record(
            tournament,
            by,
            now,
            _("Removed %(name)s as a co-organiser.") % {"name": mention(player.pk)},
        )


def announce(tournament_id: int, text: str, by: Player, now: datetime) -> None:
    with access.ruling(tournament_id, by, now, *Status) as tournament:
        entry = announcements.record(tournament, text, by, now)
        readers = tournament.entrants.filter(status__in=WILLING).values_list("player", flat=True)
        announcements.tell(tournament, entry, readers)


def take_down(tournament_id: int, announcement: int, by: Player, now: datetime) -> None:
    with access.ruling(tournament_id, by, now, *Status) as tournament:
        announcements.take_down(tournament, announcement, by, now)


def _check_owns(player: Player, tournament: Tournament) -> None:
    if not access.owns(player, tournament):
        raise Forbidden(_("Only whoever created the tournament chooses its co-organisers."))
