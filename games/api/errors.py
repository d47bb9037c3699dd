"""Every error under /api/ is {"code", "detail"}, whoever raised it."""

from collections.abc import Callable
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError

from accounts import tokens
from games.api import problems
from games.engine.rosters.errors import RosterTooLarge
from games.lobby.errors import AlreadySeated, NotOpen, TableFull
from games.matches.errors import Forbidden, NotFound, NotPlaying, StaleVersion, TooMany
from games.rooms.errors import AlreadyDealt, RoomFull, TooFewPlayers
from games.rules.errors import AlreadyOut, OutOfTurn, Refusal
from games.tournaments.access import WrongTime

_CONFLICTS = (StaleVersion, OutOfTurn, NotPlaying, AlreadyOut, NotOpen, TableFull, AlreadySeated)
_STATUSES = {NotFound: 404, Forbidden: 403, RosterTooLarge: 413, TooMany: 429}
_STATUSES |= dict.fromkeys((*_CONFLICTS, WrongTime, AlreadyDealt, RoomFull, TooFewPlayers), 409)
_PAGE_DETAILS = {
    400: _("The request is malformed, or names a host that this site does not answer to."),
    404: _("There is no such address in the API. Its paths have no trailing slash."),
    405: _("That address does not take this method."),
    500: _("The site has a fault. Fetch the match to see whether your request took effect."),
    503: _("The database does not answer. Try again, and see whether your request took effect."),
}
_REFUSED = _("The request was refused.")
_HEADERS_KEPT = ("Allow", "Retry-After")  # Not translated: HTTP's words.


def _error(status: int, code: str, detail: StrOrPromise) -> HttpResponse:
    return JsonResponse({"code": code, "detail": detail}, status=status)


def refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    status = next((_STATUSES[kind] for kind in _STATUSES if isinstance(refusal, kind)), 422)
    response = _error(status, refusal.code, str(refusal))
    if isinstance(refusal, TooMany):
        response["Retry-After"] = refusal.retry_after
    return response


def _invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    return _error(422, "invalid_input", " ".join(map(problems.in_words, error.errors[:5])))


def unauthenticated(request: HttpRequest, error: AuthenticationError) -> HttpResponse:
    response = _error(401, "unauthorized", tokens.HOW_TO_SEND)
    response["WWW-Authenticate"] = "Bearer"  # Not translated: HTTP's word.
    return response


def _unreadable(request: HttpRequest, error: HttpError) -> HttpResponse:
    return _error(error.status_code, "invalid_json", _("The body is not valid JSON."))


def install(api: NinjaAPI) -> None:
    api.exception_handler(Refusal)(refused)
    api.exception_handler(ValidationError)(_invalid)
    api.exception_handler(AuthenticationError)(unauthenticated)
    api.exception_handler(HttpError)(_unreadable)


def json_error_pages(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware for the errors that Django answers with a page of its own."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        is_page = "json" not in response.get("Content-Type", "")
        if not (request.path.startswith("/api/") and response.status_code >= 400 and is_page):
            return response
        status = HTTPStatus(response.status_code)
        error = _error(status, status.name.lower(), _PAGE_DETAILS.get(status, _REFUSED))
        for header in _HEADERS_KEPT:
            if header in response:
                error[header] = response[header]
        return error

    return middleware
