"""So that no page offers a sign-up that would be refused."""

from django import template
from django.conf import settings
from django.urls import reverse
from django.utils import timezone

from accounts import invitations

register = template.Library()


@register.simple_tag
def sign_up_link(then: str | None = None, key: str = "") -> str:
    """Empty if the visitor cannot sign up. `key` is that of an invitation which they hold."""
    if not invitations.may_sign_up(key, timezone.now()):
        return ""
    query = {"next": then, invitations.KEY_PARAMETER: key}
    return reverse("account_signup", query={name: text for name, text in query.items() if text})


@register.inclusion_tag("account/how_to_join.html")
def how_to_join() -> dict[str, bool]:
    return {"by_invitation": settings.SIGN_UP == "invitation"}
