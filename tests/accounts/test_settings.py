import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from accounts import tokens
from accounts.models import ApiToken, AuditEntry, Player
from accounts.queries import verified_address

pytestmark = pytest.mark.on_postgres


def test_the_profile_shows_what_its_player_wrote_as_text(ada, pages, client):
    pages(ada).post("/accounts/settings/", {"about": "<i>Hi</i>", "time_zone": "Asia/Tokyo"})
    assert Player.objects.get().time_zone == "Asia/Tokyo"
    profile = client.get("/players/ADA").text
    assert "&lt;i&gt;Hi&lt;/i&gt;" in profile
    assert ada.email not in profile
    assert client.get("/players/a%00").status_code == 404


def test_an_unknown_zone_is_refused(ada, pages):
    response = pages(ada).post("/accounts/settings/", {"time_zone": "Mars/Olympus"})
    assert "time_zone" in response.context["form"].errors


def test_a_token_is_shown_once_stored_hashed_and_revoked_only_by_its_owner(ada, bo, pages):
    secret = pages(ada).post("/accounts/tokens/", {"label": "my bot"}).context["secret"]
    assert tokens.owner(secret) == ada
    assert secret not in pages(ada).get("/accounts/tokens/").text + str(ApiToken.objects.values())
    assert "already have" in pages(ada).post("/accounts/tokens/", {"label": "my bot"}).text
    revoke = f"/accounts/tokens/{ApiToken.objects.get().pk}/revoke/"
    pages(bo).post(revoke)
    assert tokens.owner(secret) == ada
    pages(ada).post(revoke)
    assert tokens.owner(secret) is None


def test_tokens_are_limited(ada, pages):
    for _ in range(tokens.MOST_TOKENS):
        tokens.issue(ada, "one of many", timezone.now())
    assert "Revoke one first" in pages(ada).post("/accounts/tokens/", {"label": "more"}).text


def test_the_token_command_prints_one_token_a_line(ada, capsys):
    call_command("token", "ADA", "dee", "--create", "--organiser")
    first, second = map(tokens.owner, capsys.readouterr().out.splitlines())
    assert (first, first.is_organiser, second.is_organiser) == (ada, True, True)
    assert verified_address(second) == "dee@example.invalid"
    assert not second.has_usable_password()


@pytest.mark.parametrize(
    ("args", "cause"), [(["ada", "dee"], "Add --create"), (["dee", "d e", "--create"], "letters")]
)
def test_the_token_command_does_all_or_nothing(ada, args, cause):
    with pytest.raises(CommandError, match=cause):
        call_command("token", *args)
    assert (ApiToken.objects.count(), Player.objects.count()) == (0, 1)


def test_an_admin_is_made_by_command_and_their_changes_are_recorded(ada, bo, pages, client):
    assert client.get("/admin/login/").url.startswith("/accounts/login/")
    assert pages(ada).get("/admin/").status_code == 302
    call_command("admin", "Ada")
    assert pages(ada).get("/admin/matches/match/a%00b/change/").url == "/admin/"
    secret = tokens.issue(bo, "a bot", timezone.now())
    change = f"/admin/accounts/player/{bo.pk}/change/"
    assert "required" in pages(ada).post(change, {}).text
    pages(ada).post(change, {"reason": "Spam"})
    entry = AuditEntry.objects.get(subject_key=str(bo.pk))
    assert (entry.by, entry.text, entry.reason) == (ada, "is_active: True → False", "Spam")
    assert tokens.owner(secret) is None


def test_a_line_break_in_a_profile_counts_once(ada, pages):
    pages(ada).post("/accounts/settings/", {"about": "x\r\n" * 149 + "x", "time_zone": "UTC"})
    assert len(Player.objects.get().about) == 299
