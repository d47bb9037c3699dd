from django.http import HttpRequest
from django.utils.http import url_has_allowed_host_and_scheme

from accounts.invitations import KEY_PARAMETER
from accounts.models import Player


class PlayerRequest(HttpRequest):
    """The type of a request that has passed `login_required`."""

    user: Player


def visitor(request: HttpRequest) -> Player | None:
    return request.user if request.user.is_authenticated else None


def invitation_key(request: HttpRequest) -> str:
    return request.GET.get(KEY_PARAMETER, "")


def is_on_this_site(path: str) -> bool:
    return path.startswith("/") and url_has_allowed_host_and_scheme(path, None)
