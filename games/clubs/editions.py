"""Keeps each repeat going by itself.

The next tournament is made as soon as the last has started, so that organisers can change it like
any other. The members are invited or entered only shortly before it starts. Every step starts from
the stored rows, under the club's lock, so it is safe to run twice.
"""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.db import transaction
from django.db.models import F
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import clubs
from accounts.models import Player
from games.clubs import access, repeats, schedule, whole_club
from games.clubs.models import HAS_WORK_AHEAD, Call, Edition, Repeat
from games.engine import local_time
from games.matches.errors import Forbidden
from games.notifications import actions as notices
from games.rules.errors import Refusal
from games.tournaments import access as tournaments
from games.tournaments import ending, log, news, organising, settings
from games.tournaments.models import Status, Tournament

_LEAST_NOTICE = timedelta(hours=12)


def notice_changes(now: datetime) -> None:
    """A tournament knows nothing of its repeat, so its start or its new time is found here."""
    behind = Repeat.objects.filter(HAS_WORK_AHEAD).exclude(seen_version=F("latest__version"))
    for key, version in list(behind.values_list("pk", "latest__version")):
        Repeat.objects.filter(pk=key).update(seen_version=version, due_at=now)


@transaction.atomic
def tend(repeat_id: int, now: datetime) -> None:
    access.lock(Repeat.objects.get(pk=repeat_id).club_id)
    repeat = Repeat.objects.select_for_update(no_key=True).get(pk=repeat_id)
    try:
        with transaction.atomic():
            _move_on(repeat, now)
    except Refusal as refusal:
        repeat.refresh_from_db()
        _give_up(repeat, str(refusal), now)
    repeat.latest.refresh_from_db()
    repeat.due_at, repeat.seen_version = schedule.call_time(repeat), repeat.latest.version
    repeat.save()


def _move_on(repeat: Repeat, now: datetime) -> None:
    latest = repeat.latest = tournaments.lock(repeat.latest_id)
    # One that had too few players is open, but has lost its time to start.
    if latest.status != Status.OPEN or latest.starts_at is None:
        repeat.latest_is_called = True
        if not repeat.is_stopped:
            _make_next(repeat, now)
    if (moment := schedule.call_time(repeat)) and moment <= now:
        _call_members(repeat, now)


def _make_next(repeat: Repeat, now: datetime) -> None:
    last, start = repeat.latest, next(schedule.coming(repeat, now))
    chosen = {name: getattr(last, name) for name in settings.LABELS}
    chosen |= {"name": schedule.name_for(repeat, start), "starts_at": start, "club": repeat.club}
    if last.stages_suit_field:
        chosen["stage_count"] = None
    new = organising.create(_organiser(repeat, now), chosen, now, is_automatic=True)
    new.co_organisers.set(last.co_organisers.filter(pk__in=clubs.members_of(repeat.club)))
    Edition.objects.create(repeat=repeat, tournament=new, number=last.edition.number + 1)
    repeat.latest, repeat.latest_is_called = new, False
    repeat.next_at = schedule.start_after(repeat, start)


def _call_members(repeat: Repeat, now: datetime) -> None:
    repeat.latest_is_called = True
    by = _organiser(repeat, now)
    with tournaments.changing(repeat.latest_id, now) as tournament:
        tournament.organiser = by
        if tournament.edition.number > 1:  # The club heard of the first when it was created.
            _put_off_if_missed(tournament, repeat.time_zone, now)
    if repeat.call != Call.NOBODY:
        called = whole_club.call(tournament.pk, repeat.call == Call.INVITE, by, now)
        if called.left_out:
            body = called.in_words(with_names=False)
            news.tell_organisers(tournament, _("some members were left out"), body, now)
    stranded = repeat.editions.filter(tournament__status=Status.OPEN, tournament__starts_at=None)
    for edition in stranded:
        with tournaments.changing(edition.tournament_id, now) as earlier:
            ending.cancel_if_stranded(earlier, now)


def _put_off_if_missed(tournament: Tournament, zone: str, now: datetime) -> None:
    """After a long outage, or it would start before any member had heard of it."""
    if (start := tournament.starts_at) and start <= now:
        hour = start.astimezone(ZoneInfo(zone)).time()
        tournament.starts_at = local_time.next_time(hour, zone, now + _LEAST_NOTICE)
        log.record(tournament, None, now, _("The start was put off, since the site was stopped."))
        body = _("It now starts on %(when)s.") % {"when": news.WHEN}
        news.tell_everyone(
            tournament, _("the start is put off"), body, now, when=tournament.starts_at
        )


def _organiser(repeat: Repeat, now: datetime) -> Player:
    """Whoever ran the last one, or else the club's organiser of longest standing."""
    others = clubs.joined().filter(club=repeat.club, is_organiser=True).order_by("since", "pk")
    for player in (repeat.latest.organiser, *(each.player for each in others)):
        if (
            player.is_active
            and not player.is_suspended(now)
            and clubs.organises(repeat.club, player)
        ):
            return player
    raise Forbidden(_("The club has no organiser who can run it."))


def _give_up(repeat: Repeat, reason: str, now: datetime) -> None:
    repeat.latest_is_called = True
    repeats.mark_stopped(repeat, None, reason, now)
    body = _("%(reason)s Once that is mended, you can have it repeat again.") % {"reason": reason}
    notices.tell_news(
        notices.Kind.TOURNAMENT,
        dict.fromkeys(clubs.organisers_of(repeat.club).values_list("pk", flat=True), body),
        f"repeat {repeat.pk} {repeat.version}",
        _("%(name)s no longer repeats") % {"name": repeat.name},
        reverse("tournament_repeats", args=[repeat.latest.slug]),
        now,
        club=repeat.club,
    )
