"""Tags, and no context processor, since mail, sockets and error pages are drawn with no request."""

from django import template

from accounts import site
from accounts.models import SiteSettings

register = template.Library()


@register.simple_tag
def site_name() -> str:
    return site.last_known().name


@register.simple_tag
def site_settings() -> SiteSettings:
    return site.last_known()
