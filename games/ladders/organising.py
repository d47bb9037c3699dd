"""Creating a club's ladder, changing its settings, and ending its season."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts import audit, clubs
from accounts.models import Club, Player
from games.engine import clocks
from games.ladders import access, members, seeks
from games.ladders.models import Ladder
from games.ladders.slugs import save_under_a_free_slug
from games.matches.access import check_not_suspended
from games.matches.errors import Forbidden, InvalidInput
from games.matches.reasons import checked_reason
from games.rules.game import Game

MOST_LADDERS = 50


class NameTaken(InvalidInput):
    pass


@transaction.atomic
def create(
    club_id: int,
    organiser: Player,
    game: Game,
    seconds_per_move: int,
    settings: Mapping[str, Any],
    now: datetime,
) -> Ladder:
    """The club's members are on it from the start."""
    club = Club.objects.select_for_update(no_key=True).get(pk=club_id)
    if not clubs.organises(club, organiser):
        raise Forbidden(_("Only this club’s organisers can do that."))
    check_not_suspended(organiser, now)
    if club.ladders.filter(is_closed=False).count() >= MOST_LADDERS:
        raise InvalidInput(
            _("%(club)s has %(most)s ladders. Close one first.")
            % {"club": club, "most": MOST_LADDERS}
        )
    ladder = Ladder(
        club=club,
        game=game.key,
        rules=game.rules,
        seat_count=game.seat_count,
        seconds_per_move=seconds_per_move,
        due_at=now,
        **settings,
    )
    _check(ladder, settings, now)
    save_under_a_free_slug(ladder)
    members.put_on(ladder, list(clubs.members_of(club).order_by("pk")), now)
    audit.record(ladder, audit.Act.CREATE, organiser, now, after=_as_text(settings))
    return ladder


@transaction.atomic
def change(
    ladder_id: int, settings: Mapping[str, Any], by: Player, reason: str, now: datetime
) -> None:
    ladder, reason = access.lock_as_organiser(ladder_id, by, now), checked_reason(reason)
    after = {name: value for name, value in settings.items() if getattr(ladder, name) != value}
    before = {name: getattr(ladder, name) for name in after}
    if not after:
        raise InvalidInput(_("Nothing was changed."))
    if ladder.season_ends_at and ladder.season_ends_at <= now:
        raise InvalidInput(_("The season has just ended. Try again once its table is frozen."))
    for name, value in after.items():
        setattr(ladder, name, value)
    _check(ladder, after, now)
    ladder.due_at = now
    ladder.save()
    audit.record(
        ladder,
        audit.Act.SETTINGS,
        by,
        now,
        before=_as_text(before),
        after=_as_text(after),
        reason=reason,
    )


@transaction.atomic
def end_season(ladder_id: int, number: int, by: Player, reason: str, now: datetime) -> None:
    """At once. `number` is the season that the organiser meant, which may have ended since."""
    ladder, reason = access.lock_as_organiser(ladder_id, by, now), checked_reason(reason)
    if number != ladder.season_number or (ladder.season_ends_at and ladder.season_ends_at <= now):
        raise InvalidInput(_("Season %(number)s has already ended.") % {"number": number})
    audit.record(
        ladder,
        audit.Act.END_SEASON,
        by,
        now,
        before=_as_text({"season_ends_at": ladder.season_ends_at}),
        after=_as_text({"season_ends_at": now, "season_number": number}),
        reason=reason,
    )
    ladder.season_ends_at = ladder.due_at = now
    ladder.save(update_fields=["season_ends_at", "due_at"])


def _check(ladder: Ladder, changed: Mapping[str, Any], now: datetime) -> None:
    if "name" in changed:
        others = Ladder.objects.filter(Q(club=None) | Q(club=ladder.club)).exclude(pk=ladder.pk)
        if others.filter(name__iexact=ladder.name).exists():
            raise NameTaken(_("Another ladder has that name."))
    if ladder.drawn_only and not seeks.clocks_of(ladder):
        shortest = clocks.in_words(clocks.OVERNIGHT_CLOCK)
        raise InvalidInput(
            _("The ladder starts matches at any hour, so they need a clock of %(clock)s or more.")
            % {"clock": shortest}
        )
    if ladder.season_ends_at and ladder.season_ends_at <= now:
        raise InvalidInput(_("The season’s last day has already passed."))


def _as_text(settings: Mapping[str, Any]) -> dict[str, Any]:
    return {
        name: value.isoformat() if isinstance(value, datetime) else value
        for name, value in settings.items()
    }
