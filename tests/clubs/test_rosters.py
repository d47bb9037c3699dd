"""Inviting players to a club from a list."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.support import clubs
from tests.support.html import field, text

ROSTER = "/clubs/the-club/desk/roster"


def invited(club):
    return sorted(club.members.filter(status="invited").values_list("player__username", flat=True))


def confirm(browser, preview, *lines, **fields):
    sent = {"act": "take", "preview": field(preview, "preview"), "line": lines, **fields}
    return browser.post(ROSTER, sent, follow=True)


def test_every_line_is_shown_first_and_only_the_ticked_are_invited(ada, bo, cy, boss, pages):
    club, desk = clubs.private(boss, cy), pages(boss)
    page = desk.post(ROSTER, {"pasted": "Player\nAda\nzoe\nbo\ncy\nada\ny@example.org"})
    for words in ("To be invited 2", "No account here 1", "Already in 1", "Repeated 1", "“zoe”"):
        assert words in text(page)
    assert invited(club) == []
    assert "1 address matches no player" in text(confirm(desk, page, 1, 4, 6))
    assert invited(club) == ["ada"]


def test_a_changed_column_is_shown_again_before_anybody_is_invited(ada, bo, boss, pages):
    club, desk = clubs.private(boss), pages(boss)
    page = desk.post(ROSTER, {"pasted": "Username,Partner\nada,bo"})
    roles = {"column-1": "", "column-2": "username"}
    page = confirm(desk, page, 1, **roles)
    assert ("That changes the list" in page.text, invited(club)) == (True, [])
    confirm(desk, page, 1, **roles)
    assert invited(club) == ["bo"]


def test_an_old_list_lets_nobody_back_who_was_removed(ada, bo, boss, pages):
    club, desk = clubs.private(boss), pages(boss)
    clubs.add(club, ada, status="removed")
    page = desk.post(ROSTER, {"pasted": "ada\nbo"})
    assert "ada Passed over" in text(page)
    confirm(desk, page, 0, 1)
    assert invited(club) == ["bo"]


def test_too_many_at_once_invites_nobody(ada, boss, pages):
    club, desk = clubs.private(boss), pages(boss)
    lines = ["ada", *(f"a{number}@example.org" for number in range(200))]
    page = desk.post(ROSTER, {"pasted": "\n".join(lines)})
    assert "at most 200" in confirm(desk, page, *range(201)).text
    assert invited(club) == []


@pytest.mark.parametrize(
    ("pasted", "file", "cause"),
    [
        ("", None, "one or the other"),
        ("ada", b"ada", "one or the other"),
        ("", b"ada\n" * 300_000, "at most 1 MB"),
    ],
    ids=["neither", "both", "large"],
)
def test_a_refused_list_says_why(boss, pages, pasted, file, cause):
    clubs.private(boss)
    upload = {"file": SimpleUploadedFile("club.csv", file)} if file else {}
    assert cause in text(pages(boss).post(ROSTER, {"pasted": pasted, **upload}))
