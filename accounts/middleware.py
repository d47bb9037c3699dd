from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils import timezone


def player_time_zone(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        with timezone.override(getattr(request.user, "time_zone", None)):
            return get_response(request)

    return middleware
