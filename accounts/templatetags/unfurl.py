from django import template
from django.conf import settings

register = template.Library()


@register.filter
def absolute(path: str) -> str:
    """On the site's own address, never the Host header of a request."""
    return f"{settings.SITE_URL}{path}"
