from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.audit import record_change
from accounts.models import Player
from games import people
from games.matches.errors import Forbidden, InvalidInput
from games.matches.models import ChatMessage
from games.matches.player_lock import lock_player
from games.matches.reasons import checked_reason, short_line
from games.moderation.models import Report

MOST_OPEN_REPORTS = 20
SUSPENSION_DAYS = (1, 7, 30, 365)


@transaction.atomic
def report(message_id: int, reporter: Player, note: str, now: datetime) -> None:
    """The caller has checked that the reporter can see the message. Twice adds nothing."""
    lock_player(reporter)
    if Report.objects.filter(reporter=reporter, verdict="").count() >= MOST_OPEN_REPORTS:
        refusal = _("%(most)d reports of yours already wait for a moderator.")
        raise InvalidInput(refusal % {"most": MOST_OPEN_REPORTS})
    details = {"note": short_line(note), "created_at": now}
    Report.objects.get_or_create(message_id=message_id, reporter=reporter, defaults=details)


@transaction.atomic
def decide(
    message_id: int, moderator: Player, verdict: str, days: int, reason: str, now: datetime
) -> None:
    """Settles every report of the message. With `days`, a removal also suspends its author."""
    reason = _reason_of(moderator, reason)
    if verdict not in Report.Verdict.values or days not in (0, *SUSPENSION_DAYS):
        raise InvalidInput(_("That is not one of the choices."))
    message = ChatMessage.objects.select_for_update(no_key=True).filter(pk=message_id).first()
    if message and message.author_id == moderator.pk:
        raise Forbidden(_("Another moderator has to judge your own words."))
    if not (message and message.reports.filter(verdict="").update(verdict=verdict)):
        raise InvalidInput(_("Another moderator has already dealt with that."))
    message.removed = verdict == Report.Verdict.REMOVED
    message.save(update_fields=["removed"])
    record_change(moderator, message, f"reported → {verdict}", reason)
    if message.removed and days:
        people.suspend(message.author, days, moderator, reason, now)


def pardon(player: Player, moderator: Player, reason: str) -> None:
    reason = _reason_of(moderator, reason)
    if player == moderator:
        raise Forbidden(_("Another moderator has to lift your suspension."))
    people.lift_suspension(player, moderator, reason)


def _reason_of(moderator: Player, reason: str) -> str:
    if not moderator.moderates:
        raise Forbidden(_("Only moderators can do that."))
    return checked_reason(reason)
