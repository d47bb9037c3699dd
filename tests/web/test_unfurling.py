"""What a chat app's crawler, which is signed in as nobody, finds behind a link."""

import html
import re

from django.utils import timezone

from accounts import invitations
from games.engine.rosters.entries import RosterEntry
from games.tournaments import roster
from tests.support import ladders, tables, tournaments


def tags(page):
    found = re.findall(r'<meta [^>]*"((?:og|twitter):[\w:]+)"\s+content="([^"]*)"', page.text)
    return {name: html.unescape(content) for name, content in found}


def test_a_table_says_who_invites_to_what(client, ada, settings):
    match = tables.open_table(ada, seats=3, private=True, seconds_per_move=3600)
    link = f"/m/{match.pk}?key={match.invitation_key}"
    found = tags(client.get(link))
    assert found["og:title"] == "ada invites you to Liar’s Poker"
    assert found["og:description"].startswith("Liar’s Poker, for 3 players, with 1 hour for each")
    assert found["og:url"] == settings.SITE_URL + link


def test_a_private_table_says_nothing_without_its_key(client, ada):
    match = tables.open_table(ada, private=True)
    hidden = tags(client.get(f"/m/{match.pk}", follow=True))
    assert hidden | {"og:url": ""} == tags(client.get("/")) | {"og:url": ""}


def test_every_kind_of_invitation_has_the_picture(client, boss, ada, settings):
    settings.SIGN_UP = "invitation"
    event = tournaments.create(boss)
    roster.take(
        event.pk, [RosterEntry(1, None, "a@example.org", None)], True, boss, "", timezone.now()
    )
    for link in (
        f"/m/{tables.open_table(ada).pk}",
        invitations.make(None, "", timezone.now()),
        ladders.club(boss).get_absolute_url(),
        f"/tournaments/{event.slug}/invitation/{event.invitations.get().key}",
    ):
        page = client.get(link)
        assert page.status_code == 200, link
        assert tags(page)["og:image"] == f"{settings.SITE_URL}/static/unfurl.jpg"
        assert tags(page)["twitter:card"] == "summary_large_image"


def test_the_picture_is_small_and_of_the_size_that_the_tags_give(client, db):
    picture = b"".join(client.get("/static/unfurl.jpg").streaming_content)
    frame = re.search(rb"\xff\xc0\x00\x11\x08(..)(..)", picture, re.DOTALL)
    found = tags(client.get("/"))
    size = [int(found[f"og:image:{side}"]) for side in ("height", "width")]
    assert [int.from_bytes(side) for side in frame.groups()] == size == [630, 1200]
    assert len(picture) < 150_000
