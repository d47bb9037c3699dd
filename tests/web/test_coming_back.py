"""Deleting an account and signing up again sheds neither a suspension nor a block."""

from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.core import serializers
from django.test import Client
from django.utils import timezone

from accounts import relations
from accounts.models import Player
from games import player_actions
from games.moderation import actions
from games.moderation.models import FormerAccount
from liars.ops import pruning
from tests.support.html import text
from tests.web.reader import Reader

pytestmark = pytest.mark.on_postgres

OLD, OTHER = "bo@example.invalid", "other@example.invalid"


@pytest.fixture
def moderator(db):
    return Player.objects.create_user("warden", is_moderator=True)


@pytest.fixture
def bo_leaves(bo, pages):
    return lambda: pages(bo).post("/accounts/data/", {"proof": "bo"})


@pytest.fixture
def sanctioned(ada, bo, moderator):
    player_actions.block(ada, bo, timezone.now())
    player_actions.suspend(bo, 7, moderator, "Rude", timezone.now())
    bo.refresh_from_db()


def sign_up(name, address):
    form = {"username": name, "email": address, "password1": "a quiet saloon"}
    Client().post("/accounts/signup/", form)
    return Player.objects.named(name)


def confirm(client, player):
    key = EmailConfirmationHMAC(EmailAddress.objects.get(user=player, verified=False)).key
    client.post(f"/accounts/confirm-email/{key}/")
    player.refresh_from_db()


@pytest.mark.parametrize(
    ("was_confirmed", "name", "address", "is_suspended", "is_blocked"),
    [
        (True, "robert", OLD.upper(), True, True),
        (False, "BO", OLD, True, True),
        (True, "Bo", OTHER, False, True),
        (False, "robert", OLD, False, False),
        (True, "robert", OTHER, False, False),
    ],
)
def test_what_a_new_account_takes_over(
    sanctioned, ada, bo, bo_leaves, was_confirmed, name, address, is_suspended, is_blocked
):
    EmailAddress.objects.update(verified=was_confirmed)
    bo_leaves()
    assert "example" not in serializers.serialize("json", FormerAccount.objects.all())
    new = sign_up(name, address)
    assert new.suspended_until == (bo.suspended_until if is_suspended else None)
    assert (new.pk in relations.kept_apart_from(ada)) == is_blocked


def test_confirming_the_old_address_later_does_it_too(sanctioned, ada, bo, bo_leaves, pages):
    bo_leaves()
    new = sign_up("robert", OTHER)
    EmailAddress.objects.filter(user=new).update(email=OLD)
    confirm(pages(new), new)
    assert (new.suspended_until, new.pk in relations.kept_apart_from(ada)) == (
        bo.suspended_until,
        True,
    )


def test_what_is_lifted_stays_lifted(sanctioned, ada, bo_leaves, moderator, pages):
    bo_leaves()
    new = sign_up("bo", OLD)
    actions.pardon(new, moderator, "Sorry")
    relations.remove(ada, "block", new)
    confirm(pages(new), new)
    assert (new.suspended_until, new.pk in relations.kept_apart_from(ada)) == (None, False)


def test_a_report_that_is_judged_afterwards_finds_them(ada, bo, bo_leaves, moderator):
    actions.report_player(bo, ada, "Cheats", timezone.now())
    bo_leaves()
    new = sign_up("bo", OLD)
    actions.decide_on_player(bo.pk, moderator, "removed", 7, False, "Cheated", timezone.now())
    new.refresh_from_db()
    assert new.is_suspended(timezone.now())


def test_the_digest_lasts_only_as_long_as_a_block_or_suspension(
    sanctioned, ada, bo, bo_leaves, pages
):
    def is_kept_after(days):
        pruning.prune(lambda: timezone.now() + timedelta(days=days))
        return FormerAccount.objects.exists()

    assert "keeps keyed digests" in text(pages(bo).get("/accounts/data/"))
    bo_leaves()
    assert is_kept_after(8)
    reader = Reader(pages(ada), "/accounts/people/")
    reader.press("Unblock")
    assert f"You have unblocked Former player {bo.pk}" in reader.words
    assert (is_kept_after(6), is_kept_after(8)) == (True, False)


def test_nothing_is_kept_of_a_player_in_good_standing(bo_leaves):
    bo_leaves()
    assert (Player.objects.get().is_active, FormerAccount.objects.exists()) == (False, False)
