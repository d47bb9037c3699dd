"""The answer of allauth's rate limits, which the root URLs name as `handler429`."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

# Each limit that allauth answers with a 429 counts over a minute.
_RETRY_SECONDS = 60


def page(request: HttpRequest) -> HttpResponse:
    response = render(request, "429.html", status=429)
    response["Retry-After"] = _RETRY_SECONDS
    return response
