"""Who may sign up. Of an invitation's key only a digest is stored, which lets nobody in."""

import re
import secrets
from datetime import date, datetime, time, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from accounts.audit import record_change
from accounts.models import Club, Player, SignUpInvitation
from accounts.models.clubs import LINK_KEY_PATTERN
from accounts.tokens import digest_of

DAYS_VALID = 7
MOST_DAYS = 365
MOST_USES = 1000
KEY_PARAMETER = "invitation"
_KEY = re.compile("[0-9a-f]{32}")


class InvitationRefused(ValueError):
    pass


def make(
    by: Player | None, note: str, now: datetime, uses: int = 1, last_day: date | None = None
) -> str:
    """The link, which cannot be shown again. The shell is nobody."""
    if settings.SIGN_UP == "closed":
        raise InvitationRefused(_("LIARS_SIGN_UP is closed, so no link would work."))
    if not 1 <= uses <= MOST_USES:
        raise InvitationRefused(_("A link makes 1 to %(most)d accounts.") % {"most": MOST_USES})
    key, expiry = secrets.token_hex(16), _expiry(last_day, now)
    SignUpInvitation.objects.create(
        digest=digest_of(key),
        note=note,
        made_by=by,
        created_at=now,
        expires_at=expiry,
        most_uses=uses,
    )
    return f"{settings.SITE_URL}{reverse('account_signup')}?{KEY_PARAMETER}={key}"


def _expiry(last_day: date | None, now: datetime) -> datetime:
    """A day ends at midnight in the time zone of whoever makes the link."""
    if last_day is None:
        return now + timedelta(days=DAYS_VALID)
    if not 0 <= (last_day - timezone.localdate(now)).days <= MOST_DAYS:
        why = _("The last day must be today, or at most %(most)d days ahead.")
        raise InvitationRefused(why % {"most": MOST_DAYS})
    return timezone.make_aware(datetime.combine(last_day + timedelta(days=1), time()))


@transaction.atomic
def revoke(invitation: SignUpInvitation, by: Player, reason: str, now: datetime) -> None:
    if not _standing(now).filter(pk=invitation.pk).update(expires_at=now):
        raise InvitationRefused(_("It has already been used up, revoked or left to expire."))
    record_change(by, invitation, f"expires_at: {invitation.expires_at} → {now}", reason)


def may_sign_up(key: str, now: datetime) -> bool:
    if settings.SIGN_UP != "invitation":
        return settings.SIGN_UP == "open"
    if re.fullmatch(LINK_KEY_PATTERN, key):
        return _club_with_places(key, now).exists()
    if not _KEY.fullmatch(key):
        return False
    if known := SignUpInvitation.objects.filter(digest=digest_of(key)).first():
        return known.uses < known.most_uses and now < known.expires_at
    return _sent_elsewhere(key) is not None


@transaction.atomic
def admit(newcomer: Player, key: str, now: datetime) -> None:
    """Saves the player and takes one use off the link, or does neither."""
    newcomer.save()
    if settings.SIGN_UP != "open" and not _use(key, newcomer, now):
        raise InvitationRefused(_("That invitation was used up or revoked just now."))


def forget(player: Player) -> None:
    """The note on a link that served only them may say who they are."""
    theirs = SignUpInvitation.objects.filter(newcomers=player)
    theirs.filter(most_uses=1).update(note="")
    SignUpInvitation.newcomers.through.objects.filter(player=player).delete()


def _use(key: str, newcomer: Player, now: datetime) -> bool:
    """Of requests that race for the last use, one wins the update, or the digest's insert."""
    if re.fullmatch(LINK_KEY_PATTERN, key):
        return bool(_club_with_places(key, now).update(link_accounts=F("link_accounts") - 1))
    digest = digest_of(key)
    is_won = bool(_standing(now).filter(digest=digest).update(uses=F("uses") + 1))
    if not is_won and (note := _sent_elsewhere(key)) is not None:
        used = {"note": note, "created_at": now, "expires_at": now, "uses": 1}
        is_won = SignUpInvitation.objects.get_or_create(digest=digest, defaults=used)[1]
    if is_won:
        SignUpInvitation.objects.get(digest=digest).newcomers.add(newcomer)
    return is_won


def _standing(now: datetime) -> QuerySet[SignUpInvitation]:
    return SignUpInvitation.objects.filter(uses__lt=F("most_uses"), expires_at__gt=now)


def _club_with_places(key: str, now: datetime) -> QuerySet[Club]:
    return Club.objects.filter(link_key=key, link_accounts__gt=0).exclude(link_ends_at__lte=now)


def _sent_elsewhere(key: str) -> str | None:
    """What the link was sent for, if another app sent it and it still stands."""
    note: str | None = import_string(settings.OTHER_INVITATIONS)(key)
    return note


def carried_query(then: str | None, key: str | None) -> dict[str, str]:
    """What the pages for signing in and up pass on: where they lead, and any invitation."""
    query = {"next": then, KEY_PARAMETER: key}
    return {name: text for name, text in query.items() if text}
