"""The page on which an organiser checks a roster before it is taken."""

import re

import pytest
from allauth.account.models import EmailAddress
from django.core.files.uploadedfile import SimpleUploadedFile

from accounts import relations
from games.engine.rosters.limits import MOST_COLUMNS, MOST_ROWS
from tests.engine.rosters.test_workbooks import workbook
from tests.support import tournaments
from tests.support.html import field, text

DESK = "/tournaments/winter-open/desk"
MENUS_OPEN = '<details class="roster-columns" open>'
ONCE_MORE = "check it once more"


@pytest.fixture
def cup(boss):
    return tournaments.create(boss)


@pytest.fixture
def send(cup, boss, pages):
    desk = pages(boss)
    return lambda **sent: desk.post(f"{DESK}/roster", sent, follow=True)


def as_shown(page, untick=()):
    """What a browser would send back."""
    ticked = re.findall(r'name="line" value="(\d+)"\s+checked', page.text)
    menus = re.findall(r'(?s)<select[^>]* name="([^"]+)">.*?value="([^"]*)" selected', page.text)
    lines = [line for line in ticked if int(line) not in untick]
    return {"preview": field(page, "preview"), "line": lines, **dict(menus)}


def names(cup):
    return sorted(cup.entrants.values_list("player__username", flat=True))


@pytest.mark.on_postgres
def test_a_roster_is_previewed_and_then_taken(ada, bo, boss, cup, send, pages):
    rows = "Joueur;E-mail;Statut\nAda;;\nZoé;zoe@club.invalid;\nBo;;<i>Absent\nada;;\nAnn Winter;;"
    preview = send(file=SimpleUploadedFile("club.csv", rows.encode("cp1252")))
    assert (
        "1 Skipped: these are headings. Joueur · E-mail · Statut 2 ada To be entered Ada "
        "3 zoe@club.invalid To be invited Zoé · zoe@club.invalid 4 bo To be entered Bo · <i>Absent "
        "5 Repeated: the same player as in row 2. ada "
        "6 Skipped: nobody has the username “Ann Winter”"
    ) in text(preview)
    assert names(cup) == []
    assert ada.email not in preview.text
    assert '<a href="#at-5">Row 6</a>' in preview.text
    assert '<li id="at-5" class="bad">' in preview.text
    assert MENUS_OPEN not in preview.text
    taken = send(act="take", **as_shown(preview, untick=[3]))
    assert names(cup) == ["ada"]
    take_back = {"act": "take_back", "invitation": field(taken, "invitation")}
    pages(boss).post(f"{DESK}/players", take_back)
    assert not cup.invitations.exists()


def test_a_new_role_is_shown_before_it_is_taken(ada, bo, cy, dee, cup, send):
    preview = send(pasted="Player 1,Player 2\nada,bo\ncy,dee")
    assert "“Player 2” in column 2 could be the username" in text(preview)
    assert MENUS_OPEN in preview.text
    choices = as_shown(preview, untick=[2]) | {"column-1": "", "column-2": "username"}
    again = send(act="take", **choices)
    assert (ONCE_MORE in text(again), names(cup)) == (True, [])
    assert "2 bo To be entered ada · bo 3 Skipped: you unticked it." in text(again)
    send(act="take", **as_shown(again))
    assert names(cup) == ["bo"]


def test_nobody_is_taken_who_was_not_shown(ada, cup, send):
    stands_in = send(act="take", **as_shown(send(pasted="ada\n@ada"), untick=[0]))
    assert ONCE_MORE in text(stands_in)
    preview = send(pasted="new@club.invalid")
    EmailAddress.objects.create(user=ada, email="new@club.invalid", verified=True)
    assert ONCE_MORE in text(send(act="take", **as_shown(preview)))
    assert (names(cup), cup.invitations.count()) == ([], 0)


def test_an_unused_or_unticked_address_does_not_tell_whose_it_is(ada, cy, send):
    EmailAddress.objects.create(user=cy, email="secret@club.invalid", verified=True)
    unused = send(pasted="Username,Partner\nada,secret@club.invalid")
    unticked = send(**as_shown(send(pasted="ada\nsecret@club.invalid"), untick=[1]))
    assert "cy" not in text(unused).split() + text(unticked).split()


def test_a_row_that_stops_the_list_can_be_unticked(ada, bo, boss, cup, send):
    relations.add(bo, relations.Kind.BLOCK, boss)
    preview = send(pasted="ada\nbo")
    assert "Row 2: bo cannot be entered by you" in text(preview)
    send(act="take", **as_shown(preview, untick=[1]))
    assert names(cup) == ["ada"]


@pytest.mark.slow
def test_another_sheet(ada, bo, cup, send):
    preview = send(file=SimpleUploadedFile("club.xlsx", workbook([["ada"]], [["bo"]])))
    assert "“S1” and “S2” each list players" in text(preview)
    second = send(act="take", **as_shown(preview, untick=[0]) | {"sheet": "S2"})
    send(act="take", **as_shown(second))
    assert names(cup) == ["bo"]


def test_the_largest_preview_can_be_sent_back(ada, cup, send, settings):
    assert MOST_ROWS + MOST_COLUMNS + 50 < settings.DATA_UPLOAD_MAX_NUMBER_FIELDS
    choices = as_shown(send(pasted="\n".join(["ada"] * 1001)))
    assert len(choices["line"]) == 1001
    send(act="take", **choices)
    assert names(cup) == ["ada"]


def test_what_cannot_be_read_is_refused_and_a_pasted_list_is_kept(send):
    assert "1 MB." in text(send(file=SimpleUploadedFile("big.csv", b"bo\n" * 400_000)))
    assert "no longer valid" in text(send(preview="x"))
    assert "&quot;bo\nnobody</textarea>" in send(pasted='"bo\nnobody').text
    assert "bo\nnobody</textarea>" in send(pasted="bo\nnobody").text
