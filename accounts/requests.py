from collections.abc import Callable
from typing import TypeVar

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponseBase
from django.utils.http import url_has_allowed_host_and_scheme

from accounts.invitations import KEY_PARAMETER
from accounts.models import Player

_View = TypeVar("_View", bound=Callable[..., HttpResponseBase])


class PlayerRequest(HttpRequest):
    """The type of a request that has passed `login_required`."""

    user: Player


def guests_welcome(view: _View) -> _View:
    """In place of `login_required`, which alone lets no guest in."""
    guarded = login_required(view)
    guarded.welcomes_guests = True  # type: ignore[attr-defined]
    return guarded


def visitor(request: HttpRequest) -> Player | None:
    return request.user if request.user.is_authenticated else None


def invitation_key(request: HttpRequest) -> str:
    return request.GET.get(KEY_PARAMETER, "")


def is_on_this_site(path: str) -> bool:
    return path.startswith("/") and url_has_allowed_host_and_scheme(path, None)
