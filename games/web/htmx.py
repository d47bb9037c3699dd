from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django_htmx.http import HttpResponseClientRedirect


def is_htmx(request: HttpRequest) -> bool:
    """Reads what django-htmx's middleware sets, which HttpRequest's type does not declare."""
    return bool(getattr(request, "htmx", False))


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    """Takes the whole window there. A plain redirect would be followed inside htmx's request."""
    return HttpResponseClientRedirect(url) if is_htmx(request) else HttpResponseRedirect(url)
