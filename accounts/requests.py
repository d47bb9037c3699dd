from django.http import HttpRequest

from accounts.invitations import KEY_PARAMETER
from accounts.models import Player


class PlayerRequest(HttpRequest):
    """The type of a request that has passed `login_required`."""

    user: Player


def visitor(request: HttpRequest) -> Player | None:
    return request.user if request.user.is_authenticated else None


def invitation_key(request: HttpRequest) -> str:
    return request.GET.get(KEY_PARAMETER, "")
