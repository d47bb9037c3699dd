"""So that no page offers a sign-up that would be refused."""

from django import template
from django.conf import settings
from django.urls import reverse
from django.utils import timezone

from accounts import invitations
from accounts.providers import connections
from accounts.requests import invitation_key

register = template.Library()


@register.simple_tag
def sign_up_link(then: str | None = None, key: str = "") -> str:
    """Empty if the visitor cannot sign up. `key` is that of an invitation which they hold."""
    if not invitations.may_sign_up(key, timezone.now()):
        return ""
    return reverse("account_signup", query=invitations.carried_query(then, key))


@register.inclusion_tag("socialaccount/buttons.html", takes_context=True)
def provider_buttons(context: template.RequestContext) -> dict[str, list[tuple[str, str]]]:
    """Each carries on where the page leads, and any invitation. A table's page leads `here`."""
    then = context.get("here") or context.get("redirect_field_value")
    query = invitations.carried_query(then, invitation_key(context.request))
    providers = [
        (reverse("provider_start", args=[key], query=query), name)
        for key, name in connections.offered().items()
    ]
    return {"providers": providers}


@register.inclusion_tag("account/how_to_join.html")
def how_to_join() -> dict[str, bool]:
    return {"by_invitation": settings.SIGN_UP == "invitation"}
