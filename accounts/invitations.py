"""Who may sign up. Only a digest of a link's key is stored, so the database lets nobody in."""

import re
import secrets
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from accounts.audit import record_change
from accounts.models import Player, SignUpInvitation
from accounts.tokens import digest_of

DAYS_VALID = 7
KEY_PARAMETER = "invitation"
_KEY = re.compile("[0-9a-f]{32}")


class InvitationRefused(ValueError):
    pass


def make(by: Player | None, note: str, now: datetime) -> str:
    """The link, which cannot be shown again. The shell is nobody."""
    if settings.SIGN_UP == "closed":
        raise InvitationRefused(_("LIARS_SIGN_UP is closed, so no link would work."))
    key, expiry = secrets.token_hex(16), now + timedelta(days=DAYS_VALID)
    SignUpInvitation.objects.create(
        digest=digest_of(key), note=note, made_by=by, created_at=now, expires_at=expiry
    )
    return f"{settings.SITE_URL}{reverse('account_signup')}?{KEY_PARAMETER}={key}"


@transaction.atomic
def revoke(invitation: SignUpInvitation, by: Player, reason: str, now: datetime) -> None:
    if not _unused(now).filter(pk=invitation.pk).update(expires_at=now):
        raise InvitationRefused(_("It has already been used, revoked or left to expire."))
    record_change(by, invitation, f"expires_at: {invitation.expires_at} → {now}", reason)


def may_sign_up(key: str, now: datetime) -> bool:
    if settings.SIGN_UP != "invitation":
        return settings.SIGN_UP == "open"
    if not _KEY.fullmatch(key):
        return False
    if known := SignUpInvitation.objects.filter(digest=digest_of(key)).first():
        return known.used_by_id is None and now < known.expires_at
    return _sent_elsewhere(key) is not None


@transaction.atomic
def admit(newcomer: Player, key: str, now: datetime) -> None:
    """Saves the player and uses the link up, or does neither."""
    newcomer.save()
    if settings.SIGN_UP != "open" and not _use_up(key, newcomer, now):
        raise InvitationRefused(_("That invitation was used or revoked just now."))


def _use_up(key: str, newcomer: Player, now: datetime) -> bool:
    """Of two requests at once, one wins the update, or the insert of the unique digest."""
    if _unused(now).filter(digest=digest_of(key)).update(used_by=newcomer):
        return True
    if (note := _sent_elsewhere(key)) is None:
        return False
    used = {"note": note, "created_at": now, "expires_at": now, "used_by": newcomer}
    return SignUpInvitation.objects.get_or_create(digest=digest_of(key), defaults=used)[1]


def _unused(now: datetime) -> QuerySet[SignUpInvitation]:
    return SignUpInvitation.objects.filter(used_by=None, expires_at__gt=now)


def _sent_elsewhere(key: str) -> str | None:
    """What the link was sent for, if another app sent it and it still stands."""
    note: str | None = import_string(settings.OTHER_INVITATIONS)(key)
    return note
