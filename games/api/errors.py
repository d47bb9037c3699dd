"""Every error under /api/ is {"code", "detail"}, whoever raised it."""

from collections.abc import Callable
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, JsonResponse
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError

from accounts import tokens
from games.lobby.errors import AlreadySeated, NotOpen, TableFull
from games.matches.errors import Forbidden, NotFound, NotPlaying, StaleVersion, TooMany
from games.rosters.errors import RosterTooLarge
from games.rules.english import quoted
from games.rules.errors import AlreadyOut, OutOfTurn, Refusal
from games.tournaments.errors import WrongTime

_CONFLICTS = (StaleVersion, OutOfTurn, NotPlaying, AlreadyOut, NotOpen, TableFull, AlreadySeated)
_STATUSES = {NotFound: 404, Forbidden: 403, RosterTooLarge: 413, TooMany: 429}
_STATUSES |= dict.fromkeys((*_CONFLICTS, WrongTime), 409)
_PAGE_DETAILS = {
    404: "There is no such address in the API. Its paths have no trailing slash.",
    405: "That address does not take this method.",
    500: "The site has a fault. Fetch the match to see whether your request took effect.",
    503: "The database does not answer. Try again, and see whether your request took effect.",
}


def _error(status: int, code: str, detail: str) -> HttpResponse:
    return JsonResponse({"code": code, "detail": detail}, status=status)


def _refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    response = _error(_STATUSES.get(type(refusal), 422), refusal.code, str(refusal))
    if isinstance(refusal, TooMany):
        response["Retry-After"] = refusal.retry_after
    return response


def _invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    problems = []
    for problem in error.errors[:5]:
        # A location starts with where the input was, and in a body with the view's argument.
        source, *path = problem["loc"]
        field = ".".join(map(str, path[1:] if source == "body" else path))
        if not field:
            problems.append("The body must be a JSON object.")
        elif problem["type"] == "extra_forbidden":
            problems.append(f"{quoted(field)} is not a field of this request.")
        else:
            problems.append(f"{quoted(field)}: {problem['msg']}.")
    return _error(422, "invalid_input", " ".join(problems))


def _unauthenticated(request: HttpRequest, error: AuthenticationError) -> HttpResponse:
    response = _error(401, "unauthorized", tokens.HOW_TO_SEND)
    response["WWW-Authenticate"] = "Bearer"
    return response


def _unreadable(request: HttpRequest, error: HttpError) -> HttpResponse:
    return _error(error.status_code, "invalid_json", "The body is not valid JSON.")


def install(api: NinjaAPI) -> None:
    api.exception_handler(Refusal)(_refused)
    api.exception_handler(ValidationError)(_invalid)
    api.exception_handler(AuthenticationError)(_unauthenticated)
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
        error = _error(status, status.name.lower(), _PAGE_DETAILS.get(status, f"{status.phrase}."))
        for header in ("Allow", "Retry-After"):
            if header in response:
                error[header] = response[header]
        return error

    return middleware
