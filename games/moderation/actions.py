from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.audit import record_change
from accounts.models import Player
from games import player_actions
from games.matches.access import lock_player
from games.matches.errors import Forbidden, InvalidInput
from games.matches.models import ChatMessage
from games.matches.reasons import checked_reason, short_line
from games.moderation.models import Report
from games.moderation.queries import moderators
from games.notifications import actions as notices

MOST_OPEN_REPORTS = 20
SUSPENSION_DAYS = (1, 7, 30, 365)


@transaction.atomic
def report(message_id: int, reporter: Player, note: str, now: datetime) -> None:
    """The caller has checked that the reporter can see the message."""
    message = ChatMessage.objects.get(pk=message_id)
    _file(Report(accused=message.author, message=message), reporter, note, now)


@transaction.atomic
def report_player(accused: Player, reporter: Player, note: str, now: datetime) -> None:
    if not short_line(note):
        raise InvalidInput(_("Say what is wrong, so that a moderator knows what to look for."))
    _file(Report(accused=accused, about=accused.guest_name or accused.about), reporter, note, now)


@transaction.atomic
def decide(
    message_id: int, moderator: Player, verdict: str, days: int, reason: str, now: datetime
) -> None:
    """Settles every report of the message. With `days`, a removal also suspends its author."""
    _settle(Report.objects.filter(message=message_id), moderator, verdict, days, reason, now)
    message = ChatMessage.objects.get(pk=message_id)
    message.removed = verdict == Report.Verdict.REMOVED
    message.save(update_fields=["removed"])


@transaction.atomic
def decide_on_player(
    player_id: int,
    moderator: Player,
    verdict: str,
    days: int,
    clears_profile: bool,
    reason: str,
    now: datetime,
) -> None:
    """Settles every report of the player that names no message."""
    reports = Report.objects.filter(accused=player_id, message=None)
    _settle(reports, moderator, verdict, days, reason, now)
    if clears_profile and verdict == Report.Verdict.REMOVED:
        accused = Player.objects.filter(pk=player_id)
        accused.update(about="")
        # A name is all that a guest shows.
        accused.exclude(guest_name="").update(guest_name=_("Player %(key)d") % {"key": player_id})


def pardon(player: Player, moderator: Player, reason: str) -> None:
    reason = _reason_of(moderator, reason)
    if player == moderator:
        raise Forbidden(_("Another moderator has to lift your suspension."))
    player_actions.lift_suspension(player, moderator, reason)


def _file(new: Report, reporter: Player, note: str, now: datetime) -> None:
    """A repeat that says something new is a report of its own. Any other is refused."""
    if new.accused == reporter:
        raise InvalidInput(_("You cannot report yourself."))
    lock_player(reporter)
    new.reporter, new.note, new.created_at = reporter, short_line(note), now
    own = Report.objects.filter(reporter=reporter)
    earlier = own.filter(accused=new.accused, message=new.message)
    if same := (earlier.filter(note=new.note) if new.note else earlier).last():
        raise InvalidInput(
            _("A moderator has already judged your report. To reopen it, say what is new.")
            if same.verdict
            else _("Your report already waits for a moderator. To add to it, say what is new.")
        )
    if own.filter(verdict="").count() >= MOST_OPEN_REPORTS:
        refusal = _("%(most)d reports of yours already wait for a moderator.")
        raise InvalidInput(refusal % {"most": MOST_OPEN_REPORTS})
    new.save()
    # It quotes nobody, since a mail or a webhook may have other readers.
    body = _("A player has made a report, which waits for a moderator.")
    bodies = dict.fromkeys(
        moderators().exclude(pk=new.accused_id).values_list("pk", flat=True), body
    )
    subject, path = _("A report waits"), reverse("moderation")
    notices.tell_news(notices.Kind.REPORT, bodies, _occasion(new), subject, path, now)


def _settle(
    reports: QuerySet[Report],
    moderator: Player,
    verdict: str,
    days: int,
    reason: str,
    now: datetime,
) -> None:
    reason = _reason_of(moderator, reason)
    if verdict not in Report.Verdict.values or days not in (0, *SUSPENSION_DAYS):
        raise InvalidInput(_("That is not one of the choices."))
    waiting = reports.filter(verdict="")
    first = waiting.first()
    if first and first.accused == moderator:
        raise Forbidden(_("Another moderator has to judge a report of you."))
    if not (first and waiting.update(verdict=verdict, about="")):
        raise InvalidInput(_("Another moderator has already dealt with that."))
    record_change(moderator, first.message or first.accused, f"reported → {verdict}", reason)
    notices.forget_report(_occasion(first))
    if verdict == Report.Verdict.REMOVED and days:
        # The accused may have deleted their account and come back since.
        heirs = Player.objects.filter(former_accounts__player=first.accused)
        for player in (first.accused, *heirs):
            player_actions.suspend(player, days, moderator, reason, now)


def _occasion(report: Report) -> str:
    """Moderators are told once of each message or player, until they have judged it."""
    return f"message {report.message_id}" if report.message_id else f"player {report.accused_id}"


def _reason_of(moderator: Player, reason: str) -> str:
    if not moderator.moderates:
        raise Forbidden(_("Only moderators can do that."))
    return checked_reason(reason)
