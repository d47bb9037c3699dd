"""Signing in through a provider. All three are played by a mock on loopback."""

import html
import re

import pytest
from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from allauth.socialaccount.models import SocialAccount, SocialToken
from allauth.socialaccount.providers.discord.views import DiscordOAuth2Adapter
from allauth.socialaccount.providers.google import views as google
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from accounts import guests, invitations, site
from accounts.models import Club, Player, SignUpInvitation
from games import player_actions
from liars import environment
from tests.support import providers, tables
from tests.support.visitors import PASSWORD, ask_for_reset, confirmed, last_link, mailed, resets

pytestmark = pytest.mark.django_db
CONNECTIONS = "/accounts/connections/"
FINISH = "/accounts/signup/finish/"


@pytest.fixture
def provider(settings, monkeypatch):
    with providers.running_provider() as mock:
        for name, value in providers.settings_at(mock.url).items():
            setattr(settings, name, value)
        for adapter in (DiscordOAuth2Adapter, google.GoogleOAuth2Adapter):
            monkeypatch.setattr(adapter, "authorize_url", f"{mock.url}/authorization")
            monkeypatch.setattr(adapter, "access_token_url", f"{mock.url}/token")
        monkeypatch.setattr(DiscordOAuth2Adapter, "profile_url", f"{mock.url}/userinfo")
        monkeypatch.setattr(google.GoogleOAuth2Adapter, "identity_url", f"{mock.url}/userinfo")
        monkeypatch.setattr(google, "CERTS_URL", f"{mock.url}/jwks")
        monkeypatch.setattr(google, "ID_TOKEN_ISSUER", mock.url)
        yield mock


def there_and_back(client, provider, path, fields=None):
    leaving = client.post(path, fields)
    back = provider.way_back(leaving["Refresh"].removeprefix("0; url="))
    return client.get(back, follow=True)


def arrive(client, provider, key="discord", page="/accounts/login/"):
    """By the button on that page."""
    (start,) = re.findall(f'action="(/accounts/{key}/login/[^"]*)"', client.get(page).text)
    return there_and_back(client, provider, html.unescape(start))


def join(provider, name="sam", key="discord", client=None):
    arrive(client := client or Client(), provider, key)
    client.post(FINISH, {"username": name, "email": provider.person["email"]})
    assert who(client) == name
    return client


def confirm(client, provider, asked):
    assert asked.url.startswith("/accounts/connections/confirm/?next=")
    assert "Confirm with Discord" in client.get(asked.url).text
    return there_and_back(client, provider, asked.url, {"provider": "discord"})


def who(client):
    key = client.session.get("_auth_user_id")
    return key and Player.objects.get(pk=key).name


def at(page):
    return page.request["PATH_INFO"]


def test_a_site_with_no_provider_has_no_button_and_no_route(ada, pages):
    assert "Continue with" not in Client().get("/accounts/login/").text
    for path in ("discord/login", "oidc/login/callback", "signup/finish", "connections"):
        assert pages(ada).get(f"/accounts/{path}/").status_code == 404


@pytest.mark.parametrize(
    ("given", "error"),
    [
        ({"DISCORD_CLIENT_ID": "1"}, "LIARS_DISCORD_SECRET must be set, since LIARS_DISCORD_CL"),
        ({"GOOGLE_SECRET": "1"}, "LIARS_GOOGLE_CLIENT_ID must be set"),
        ({"OIDC_CLIENT_ID": "1", "OIDC_SECRET": "1"}, "LIARS_OIDC_URL must be set"),
        ({"OIDC_URL": "http://id.example.invalid"}, "LIARS_OIDC_URL must start with https"),
    ],
)
def test_settings_that_could_not_work_stop_the_start(monkeypatch, given, error):
    for name, value in given.items():
        monkeypatch.setenv(f"LIARS_{name}", value)
    with pytest.raises(environment.BadSetting, match=error):
        environment.providers(environment.read())


@pytest.mark.parametrize("key", ["discord", "google", "oidc"])
def test_a_newcomer_chooses_a_name_and_comes_back_and_little_is_kept(client, provider, key):
    assert at(arrive(client, provider, key, "/accounts/signup/?next=/lobby")) == FINISH
    kept = str([each.get_decoded() for each in Session.objects.all()])
    assert "A name has up to" in client.post(FINISH, {"username": "Sam Jones"}).text
    fields = {"username": "sam_j", "email": "other@example.org", "time_zone": "Asia/Tokyo"}
    assert client.post(FINISH, fields).url == "/lobby"
    sam, address = Player.objects.get(), EmailAddress.objects.get()
    assert (who(client), sam.time_zone, sam.has_usable_password()) == ("sam_j", "Asia/Tokyo", False)
    assert (address.email, address.verified, mailed()) == ("sam@example.org", True, [])

    again = Client()
    assert at(arrive(again, provider, key, "/accounts/login/?next=/new")) == "/new"
    assert who(again) == "sam_j"
    kept += str([*SocialAccount.objects.values(), *again.session.items()])
    assert not any(each in kept for each in (providers.TOKEN, "eyJ", "Surname"))
    assert not SocialToken.objects.exists()


@pytest.mark.parametrize("key", ["discord", "google", "oidc"])
def test_an_address_that_the_provider_has_not_verified_is_not_confirmed(provider, key):
    provider.knows("1", verified=False)
    join(provider, key=key)
    assert not EmailAddress.objects.get().verified
    assert mailed() == [("sam@example.org", "Confirm your address")]


@pytest.mark.parametrize(("key", "address"), [("discord", None), ("oidc", "not an address")])
def test_a_newcomer_types_the_address_that_the_provider_lacks(client, provider, key, address):
    provider.knows("1", None, address)
    arrive(client, provider, key)
    client.post(FINISH, {"username": "sam", "email": "sam@example.org"})
    assert (who(client), EmailAddress.objects.get().verified) == ("sam", False)


@pytest.mark.parametrize("there", [True, False])
@pytest.mark.parametrize("here", [True, False])
def test_an_address_never_joins_accounts(client, provider, ada, here, there):
    EmailAddress.objects.update(verified=here)
    provider.knows("1", "stranger", ada.email, verified=there)
    page = arrive(client, provider)
    assert ("Sign in to it as before" in page.text) == (here and there)
    client.post(FINISH, {"username": "stranger", "email": ada.email})
    assert who(client) == (None if here else "stranger")
    assert not SocialAccount.objects.filter(user=ada).exists()
    # Only a proven address is taken from an account that never confirmed it.
    assert EmailAddress.objects.filter(user=ada).exists() == (here or not there)


def test_another_issuers_number_is_somebody_else(client, provider, settings):
    join(provider, key="oidc")
    with providers.running_provider() as other:
        app = settings.SOCIALACCOUNT_PROVIDERS["openid_connect"]["APP"]
        app["settings"]["server_url"] = other.url
        other.knows("1", "eve", "eve@example.org")
        assert at(arrive(client, other, "oidc")) == FINISH


@pytest.mark.parametrize("mode", ["invitation", "closed"])
def test_a_site_that_is_not_open_lets_in_only_those_it_knows(client, provider, settings, mode):
    join(provider)
    settings.SIGN_UP = mode
    arrive(known := Client(), provider)
    provider.knows("2", "eve", "eve@example.org")
    page = arrive(client, provider)
    assert (page.status_code, "No account here is connected" in page.text) == (403, True)
    client.post(FINISH, {"username": "eve"})
    assert (who(known), who(client), Player.objects.count()) == ("sam", None, 1)


def test_an_invitation_is_used_up_by_the_first_to_finish(provider, settings):
    settings.SIGN_UP = "invitation"
    link, first, second = invitations.make(None, "", timezone.now()), Client(), Client()
    arrive(first, provider, page=link)
    provider.knows("2", "eve", "eve@example.org")
    arrive(second, provider, page=link)
    assert first.post(FINISH, {"username": "sam"}).status_code == 302
    assert second.post(FINISH, {"username": "eve"}).status_code == 403
    assert SignUpInvitation.objects.get().newcomers.get() == Player.objects.get()


def test_a_clubs_link_makes_an_account_on_a_site_that_shows_nothing(provider, settings, boss):
    settings.SIGN_UP, client = "invitation", Client()
    site.change({"requires_sign_in": True}, boss, "")
    club = Club.objects.create(slug="den", name="Den", created_at=timezone.now(), link_accounts=1)
    link = f"/clubs/den/join/{club.link_key}"
    sign_up = re.findall(r'href="(/accounts/signup/[^"]*invitation[^"]*)"', client.get(link).text)
    arrive(client, provider, page=html.unescape(sign_up[0]))
    assert client.post(FINISH, {"username": "sam"}).url == link
    assert (who(client), Club.objects.get(pk=club.pk).link_accounts) == ("sam", 0)


def test_a_guest_becomes_the_account_or_is_offered_to_an_old_one(provider, pages, ada):
    zoe = guests.create_guest("Zoë", timezone.now())
    match, client = tables.start(ada, zoe), pages(zoe)
    assert 'value="zoe"' in arrive(client, provider).text
    assert who(client) == "Zoë"
    join(provider, "zoe", client=client)
    assert match.seats.get(player__username="zoe").player_id == zoe.pk

    later = guests.create_guest("Zed", timezone.now())
    tables.start(ada, later)
    assert arrive(pages(later), provider).resolver_match.url_name == "take_along"


def test_the_second_factor_is_still_asked_for_and_a_closed_account_stays_so(client, provider):
    join(provider)
    TOTP.activate(sam := Player.objects.get(), generate_totp_secret())
    code = RecoveryCodes.activate(sam).get_unused_codes()[0]
    page = arrive(client, provider)
    assert (at(page), who(client)) == ("/accounts/2fa/authenticate/", None)
    assert providers.TOKEN not in str([*client.session.items()])
    client.post(at(page), {"code": code})
    assert who(client) == "sam"

    Authenticator.objects.all().delete()
    Player.objects.update(is_active=False)
    late = Client()
    assert (at(arrive(late, provider)), who(late)) == ("/accounts/inactive/", None)


def test_deleting_asks_the_provider_and_sheds_no_suspension(provider, boss):
    client = join(provider)
    player_actions.suspend(Player.objects.named("sam"), 7, boss, "Rude", timezone.now())
    assert client.get("/accounts/data/download/").json()["connections"][0]["uid"] == "1"
    asked = client.post("/accounts/data/", {"proof": "sam"})
    assert who(client) == "sam"
    assert "Your account is deleted" in confirm(client, provider, asked).text
    assert not SocialAccount.objects.exists()

    provider.knows("1", "new", "new@example.org")
    join(provider, "new")
    assert Player.objects.named("new").is_suspended(timezone.now())


def test_only_their_own_provider_account_stands_in_for_a_password(provider):
    join(provider, "sam")
    provider.knows("2", "eve", "eve@example.org")
    client = join(provider, "eve")
    assert "/confirm/" in client.get("/accounts/password/set/").url
    asked = client.get("/accounts/2fa/totp/activate/")
    client.post(asked.url, {"password": PASSWORD}, follow=True)
    assert client.get("/accounts/2fa/totp/activate/").url == asked.url
    for uid in ("1", "3"):
        provider.knows(uid)
        assert "That is not the Discord account" in confirm(client, provider, asked).text
    provider.knows("2")
    assert 'id="secret"' in confirm(client, provider, asked).text
    assert who(client) == "eve"


def test_a_player_connects_and_disconnects_and_is_told(provider):
    join(provider)
    client = confirmed("ada", "ada@example.org")
    mailed()
    asked = client.post(CONNECTIONS, {"connect": "discord"})
    assert asked.url.startswith("/accounts/reauthenticate/")
    assert "Refresh" in client.post(asked.url, {"password": PASSWORD})

    def connect():
        return there_and_back(client, provider, CONNECTIONS, {"connect": "discord"}).text

    assert "connected to another player" in connect()
    provider.knows("2", "<ada>\0", "elsewhere@example.org")
    assert "Connected as <bdi>&lt;ada&gt;</bdi>" in connect()
    arrive(other := Client(), provider)
    assert who(other) == "ada"
    provider.knows("3")
    assert "connected Discord already" in connect()
    client.post(CONNECTIONS, {"disconnect": "discord"})
    assert SocialAccount.objects.get().user.username == "sam"
    assert [subject for _, subject in mailed()][-2:] == [
        "Discord was connected",
        "Discord was disconnected",
    ]


def test_the_last_way_in_stays_until_a_reset_takes_its_place(provider):
    client = join(provider)
    SocialAccount.objects.create(user=Player.objects.get(), provider="no longer offered", uid="1")
    page = confirm(client, provider, client.post(CONNECTIONS, {"disconnect": "discord"}))
    assert "Set a password first" in page.text
    ask_for_reset("sam@example.org")
    assert resets(last_link())
    assert not SocialAccount.objects.exists()


@pytest.mark.parametrize(
    ("key", "faults"),
    [
        ("discord", {"/token": {"error": "invalid_client"}}),
        ("discord", {"/userinfo": {"message": "401: Unauthorized"}}),
        ("google", {"/token": {"access_token": "1", "id_token": "torn"}}),
        ("oidc", {"/userinfo": {"sub": "somebody else"}}),
        ("oidc", {"/userinfo": ["a list"]}),
    ],
)
def test_a_bad_answer_is_told_plainly_and_signs_nobody_in(client, provider, key, faults):
    provider.faults = faults
    page = arrive(client, provider, key)
    assert (at(page), "no proper answer" in page.text) == ("/accounts/login/", True)


def test_a_broken_issuer_a_change_of_mind_and_a_borrowed_answer(client, provider):
    def answer():
        leaving = client.post("/accounts/discord/login/?next=/new")
        return provider.way_back(leaving["Refresh"].removeprefix("0; url="))

    assert "began in another browser" in Client().get(answer(), follow=True).text
    page = client.get(f"{answer()}&error=access_denied", follow=True)
    assert ("You cancelled" in page.text, page.context["redirect_field_value"]) == (True, "/new")
    provider.faults = {"/.well-known/openid-configuration": {}}
    assert "no proper answer from Campus" in client.post("/accounts/oidc/login/", follow=True).text


def test_a_form_redirects_only_to_where_the_policy_allows(client, provider, settings):
    settings.CONTENT_SECURITY_POLICY = {"DIRECTIVES": {"form-action": [provider.url]}}
    assert client.post("/accounts/discord/login/").url.startswith(provider.url)
