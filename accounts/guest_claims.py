"""A browser that signs in to an account keeps its claim to the guest that it was."""

from django.http import HttpRequest

from accounts.models import Player

_CLAIM = "former_guest"


def guest_set_aside(request: HttpRequest) -> Player | None:
    """On the pages for signing up and in, where a guest counts as signed out."""
    return getattr(request, "guest", None)


def keep(request: HttpRequest, guest: Player) -> None:
    request.session[_CLAIM] = [guest.pk, guest.get_session_auth_hash()]


def claimed(request: HttpRequest) -> Player | None:
    """The claim ends with the guest's own sessions, as when they move or choose a password."""
    if _CLAIM not in request.session:
        return None
    key, session_hash = request.session[_CLAIM]
    guest = Player.objects.filter(pk=key, is_active=True).first()
    return guest if guest and guest.get_session_auth_hash() == session_hash else None


def drop(request: HttpRequest) -> None:
    request.session.pop(_CLAIM, None)
