"""What an admin writes about the site, and the pages of those who come through a provider."""

from allauth.account.models import EmailAddress
from allauth.socialaccount.adapter import get_adapter
from allauth.socialaccount.models import SocialAccount, SocialLogin
from django.test import Client

from accounts import site
from accounts.models import Player
from tests.tour.visit import Visit


def site_visits(world):
    long = "8W" * 20
    texts = {"name": long, "contact": long * 5, "welcome": f"**{long}**", "terms": f"- {long}"}
    site.change(texts, world.players["admin"], "")
    yield from (Visit("stranger", path) for path in ("/", "/terms", "/accounts/signup/"))

    connected, player = Client(), Player.objects.create_user("connected")
    SocialAccount.objects.create(user=player, provider="google", uid="1")
    connected.force_login(player)
    world.sessions["connected"] = connected.session.session_key
    yield Visit("connected", "/accounts/connections/confirm/")

    arrival = SocialLogin(
        Player(),
        SocialAccount(provider="google", uid="2"),
        email_addresses=[EmailAddress(email="sam@example.invalid", verified=True)],
        provider=get_adapter().get_provider(None, "google"),
    )
    arrival.state["data"] = ""
    session = Client().session
    session["socialaccount_sociallogin"] = arrival.serialize()
    session.save()
    world.sessions["arrival"] = session.session_key
    yield Visit("arrival", "/accounts/signup/finish/", "")
