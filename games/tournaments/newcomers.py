"""A roster's mailed link also makes an account, where sign-up is by invitation."""

from django.utils.translation import gettext as _

from games.tournaments.models import Invitation


def invited_to(key: str) -> str | None:
    """Named by the setting OTHER_INVITATIONS, since `accounts` cannot import it."""
    slug = Invitation.objects.filter(key=key).values_list("tournament__slug", flat=True).first()
    return slug and _("On the roster of %(tournament)s") % {"tournament": slug}
