import random
from collections import Counter

import pytest

from games.engine.rosters.entries import RosterEntry
from games.engine.rosters.errors import BadRoster, RosterTooLarge
from games.engine.rosters.limits import MOST_BYTES, MOST_ROWS
from games.rules.errors import Refusal
from tests.engine.rosters.club import Club, entered, read, refusal
from tests.support.rosters import read_roster

CLEAN = "username,email,seed\nada,ada@example.org,2\nZoë New,zoe@new.org,1\nbo,,\n"
ENTERED = "ada#2 zoe@new.org#1 bo"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
@pytest.mark.parametrize(("delimiter", "ending"), [(",", "\r\n"), (";", "\r"), ("\t", "\n")])
def test_encodings_delimiters_and_line_endings(encoding, delimiter, ending):
    text = CLEAN.replace(",", delimiter).replace("\n", ending)
    assert entered(text.encode(encoding)) == ENTERED
    assert "Row 5: nobody has the username “Zoë”" in refusal(f"{text}Zoë".encode(encoding))


def test_a_byte_that_windows_1252_lacks_does_not_spoil_the_rest():
    assert entered(CLEAN.replace("Zoë", "Jürgen").encode("cp850")) == ENTERED


@pytest.mark.parametrize(
    "text",
    [
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Bluffers\n" + CLEAN,
        "Bluffers,,\n,,\n" + CLEAN,
        "Players\nName:,Bluffers\nOrganiser:,cy@example.org\n" + CLEAN,
        "cy\n" + CLEAN.replace("bo,,", "bo,,-"),
        "One; two; three\n" + CLEAN,
        CLEAN.replace(",", "\xa0, ").replace("ada", "\u200bADA"),
        CLEAN.replace("\n", "\n\n , ,\n"),
        CLEAN.replace("username,email,seed", "User name,E-mail Address *,SEED (optional)"),
        CLEAN.replace("username", "Player"),
        CLEAN.replace("username", "Name"),
        CLEAN.replace("email", "Contact"),
        CLEAN.replace("email", ""),
        CLEAN.replace(",2", ",2.0").replace(",1", ',"1,00"'),
        CLEAN.replace(",2", ",2E+00").replace(",1", ",\uff11"),
        CLEAN.replace("Zoë New", '"New,\nZoë"'),
        CLEAN + CLEAN,
        CLEAN + "\0\0\x1a",
        CLEAN.split("\n", 1)[1],
        "Spring Open, 2026\n" + CLEAN.split("\n", 1)[1],
    ],
)
def test_the_same_as_a_clean_file(text):
    assert entered(text) == ENTERED


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Seed;Email;Player\n3;;ada\n;zoe@new.org;", "ada#3 zoe@new.org"),
        ("First name,Last name,Name,Username\nBo,Cy,Dee,ada", "ada"),
        ("First name,Last name,Email\nBo,Cy,zoe@new.org", "zoe@new.org"),
        ("Player,Username\nBo,ada\nChris,cy", "ada cy"),
        ("Player,Club\nada,bo\nzoe@new.org,cy\ndee@example.org,", "ada zoe@new.org dee"),
        ("Parent email,Email\nbo@example.org,zoe@new.org", "zoe@new.org"),
        ("Name,Email sent?,Work email\nZoe,yes,zoe@new.org", "zoe@new.org"),
        ("Email,Email\nzoe@new.org,\n,bo@example.org", "zoe@new.org bo"),
        ("Username,Notes\nada,bo@example.org", "ada"),
        ("Username,Email\nada,zoe@new.org\nbo,none", "ada bo"),
        ("Name,Email\nAda Lovelace,ada@example.org", "ada"),
        ("No,Player,Paid\n1,ada,TRUE\n2,,FALSE", "ada"),
        ("Tickets,Email,Order\n1,ada@example.org,7\n1,,TOTAL", "ada"),
        ("Name,Member\nada,yes", "ada"),
        ("Player,1,2\nada,,1\nbo,0,", "ada bo"),
        ("place,player,seed,points\n1,1001,2,3.5\n2,ada,1,0", "1001#2 ada#1"),
        ("Username,Seed\nada,\nbo,1\nADA,2\nbo,3", "ada#2 bo#1"),
        ("Username,Email\n,zoe@new.org\nbo,\nada,zoe@new.org", "ada bo"),
        ("zoe@new.org\nada\nZOE@new.org\nada@example.org", "zoe@new.org ada"),
    ],
)
def test_tables_with_a_header_and_repeats(text, expected):
    assert entered(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1,ada\n2,bo", "ada bo"),
        ("1,zoe@new.org\n2,bo@example.org", "zoe@new.org bo"),
        ("1,1001\n2,1002", "1001 1002"),
        ("2\n1", "2 1"),
        ("Ada Lovelace,ada,1500\nBo Diddley,bo,1400", "ada bo"),
        ("Bo,ada\nChris,cy\nDenise,dee", "ada cy dee"),
        ("Zoe,z@new.org,Dee\nYan,y@new.org,Ure\nXi,x@new.org,Wye", "z@new.org y@new.org x@new.org"),
        ("ada,player\nbo,captain", "ada bo"),
        ("ada,ada@example.org", "ada"),
        ("Zoe,New,zoe@new.org", "zoe@new.org"),
        ("ada,3", "ada"),
        ("Players\n1,ada\n2,bo", "ada bo"),
        ("Players\nUsername\nada", "ada"),
        ("Bluffers\nUsername\nada", "ada"),
        ("Club night\nada\nbo", "ada bo"),
        ("Roster\nada\nbo", "ada bo"),
        ("Big Bluff\n\nada\nbo", "ada bo"),
        ("Big Bluff,\nada,Leeds\nbo,York", "ada bo"),
    ],
)
def test_tables_without_a_header(text, expected):
    assert entered(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "ada, bo, cy",
        "ada;bo;cy;",
        "ada bo cy",
        "ada, bo; cy",
        "ada, bo and cy",
        "ada, bo, and cy",
        "ada, bo and cy.",
        "ada, bo & cy\nada",
        "ada and bo\ncy",
        "ada, bo\ncy",
        "1. ada\n2. bo\n3. cy\n4.\n5.",
        "> ada\n> **bo**\n> `cy`",
        "Ada Lovelace ada@example.org\nBo B. Diddley bo@example.org\ncy@example.org.",
        "Players:\nada, bo, cy",
        "Club night\nada bo cy",
        "@ada @bo\xa0@cy",
        "1. ada\n2) bo\n3 - cy",
        "- ada\n• bo\n* @cy",
        "1.\tada\n2.\tbo\n3.\tcy",
        "ada, bo, cy@example.org",
        "ada@example.org bo@example.org\ncy@example.org",
        "ada ada@example.org\nbo bo@example.org\ncy",
        "mailto:ada@example.org?subject=Hi\n<bo@example.org>\n'cy",
        '"Lovelace, Ada" <ada@example.org>, Bo <bo@example.org>, cy@example.org',
        "Lovelace, Ada <ada@example.org>; D, Bo <bo@example.org>; Y, Cy <cy@example.org>",
        "Ada <ada@example.org>, Bo <bo@example.org>,\nCy <cy@example.org>",
        "To: ada@example.org, bo@example.org\nCc: cy@example.org",
        "ada#1234\nZZ | bo\ncy\nTotal: 3",
        "Ada L <ada@example.org> Bo D <bo@example.org> Cy <cy@example.org>",
        "Lovelace, Ada <ada@example.org>\nBo <bo@example.org>\nCy <cy@example.org>",
    ],
)
def test_pasted_lists(text):
    assert entered(text) == "ada bo cy"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("adda\nbo", "Row 1: nobody has the username “adda”"),
        ("adda\n\nbo", "Row 1: nobody has the username “adda”"),
        ("summer\nbo", "Row 1: nobody has the username “summer”"),
        ("Ada Lovelace\nbo", "Row 1: nobody has the username “Ada Lovelace”"),
        ("Chess Club,adda\nChess Club,bo", "Row 1: nobody has the username “adda”"),
        ("adda, bo, cy", "Row 1: nobody has the username “adda”"),
        ("adda bo cy", "Row 1: nobody has the username “adda”"),
        ("ada, boo, zoe@new.org", "Row 1: nobody has the username “boo”"),
        ("ada, bo and cyy", "Row 1: nobody has the username “cyy”"),
        ("ada, bo and cyy\ndee", "Row 1: nobody has the username “cyy”"),
        ("Friday:\n1. adda ✅\n2. bo", "“1. adda ✅”"),
        ("ada\nBo Dee", "Row 2: nobody has the username “Bo Dee”"),
        ("Иван Петров,3\nada,1\nbo,2", "Row 1: nobody has the username “Иван Петров”"),
        ("Ann Winter\nada\nbo", "Row 1: nobody has the username “Ann Winter”"),
        ("ada\nbo\nReserves: j.doe", "Row 3: nobody has the username “Reserves: j.doe”"),
        ("Zoe New, zoey\nBo D, bo@example.org", "Row 1: nobody has the username “Zoe New”"),
        ("ada\nCount Basie", "Row 2: nobody has the username “Count Basie”"),
        ("Bo Diddley: bo\nada", "Row 1: nobody has the username “Bo Diddley: bo”"),
        ("ada\n7", "format the column as text"),
        ("ada,bo@example.org", "Row 1: “ada” and “bo@example.org” belong to different players"),
        ("bo,bo@example.org\ncy@example.org,ada", "Row 2: “ada” and “cy@example.org” belong"),
        ("ada,bo\ncy,dee", "Row 1: the columns are ambiguous"),
        ("ada,bo\ncy,deee", "Row 1: the columns are ambiguous"),
        ("ada, bo\ncy, zoe@new.org\ndee", "Row 1: the columns are ambiguous"),
        ("ada,1001\nbo,1002", "Row 1: the columns are ambiguous"),
        ("ada,1,2\nbo,2,1", "could be the seed"),
        ("a@new.org,b@new.org\nc@new.org,", "Row 1: the columns are ambiguous"),
        ("Home email,Work email\na@new.org,b@new.org", "Row 2: the columns are ambiguous"),
        ("Email,E-mail\na@new.org,b@new.org", "Both “Email” in column 1 and “E-mail” in column 2"),
        ("Player 1,Player 2\nada,bo", "Row 2: the columns are ambiguous"),
        ("Player,Seed,Seed\nada,1,2", "could be the seed"),
        ("First name,Last name\nAda,Lovelace", "Row 2: “Ada” may be a real name"),
        ("ada,1\nplayer,seed\nbo,2", "Row 1: a player stands above the header"),
        ("Player,Club\nada,\n,York", "Row 3: there is no username and no address"),
        ("Email\nzoe@new.org\nAda", "Row 3: “Ada” is not an email address"),
        ("Player,Seed\nada,1\nbo,1", "Row 3: seed 1 is already given in row 2"),
        *(
            (f"Player,Seed\nada,{s}", f"Row 2: the seed “{s}”")
            for s in ["0", "-1", "1.5", "1.000", "x"]
        ),
        ('Player,Note\nada,"oops\nbo,', "Row 2: a quotation mark is never closed"),
        ('Player,Note\nada,"oops\nbo,"fine"', "Row 2: a quotation mark is never closed"),
        ("", "empty"),
        ("Username,Email\n", "empty"),
        (CLEAN.replace("Zoë", "Z\0oë"), "Row 3: a NUL byte"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", ".xls"),
        (b"%PDF-1.7", "a PDF"),
        (b"\x89PNG\r\n", "an image"),
        (b"<html><table>", "a web page"),
    ],
)
def test_refusals_name_the_cause(data, cause):
    assert cause in refusal(data)


@pytest.mark.parametrize(
    "address",
    [
        *("zoe@new", "zoe@new..org", "zoe@@new.org", "zoë@new.org", "zoe @new.org"),
        *("zoe@new.org\nBcc: x", "a@new.org <b@new.org>", "z=?utf-8?q?x?=@new.org"),
    ],
)
def test_an_address_is_safe_in_a_mail_header(address):
    assert "is not an email address" in refusal(f'Name,Email\nZoe,"{address}"')


def test_the_longest_address():
    longest = "z" * 246 + "@new.org"
    assert entered(longest) == longest
    assert "at most 254 characters" in refusal("z" + longest)


def test_usernames_that_are_headings():
    words = ("player", "seed", "name", "email")
    assert entered("Player,Seed\nname,1\nplayer,2", words) == "name#1 player#2"
    assert entered("ada\nplayer\nseed", words) == "ada player seed"
    assert entered("Username\nplayer\nada", words) == "player ada"
    assert entered("@player\nada", words) == "player ada"
    assert entered("Email\nzoe@new.org", words) == "zoe@new.org"
    assert "Row 1: “player” could be a heading or the player" in refusal("player\nada", words)


def test_rows_are_numbered_as_in_the_spreadsheet():
    text = 'sep=,\nTitle\n\nPlayer,Email,Note\nada,,"two\nlines"\n,,\nZoe,Zoe@New.org,'
    assert read(text) == [RosterEntry(4, 0, "", None), RosterEntry(6, None, "zoe@new.org", None)]


def test_every_bad_row_is_kept_and_twenty_are_shown():
    with pytest.raises(BadRoster) as raised:
        read("\n".join(f"nobody{n}" for n in range(25)))
    assert len(raised.value.problems) == 25
    assert str(raised.value).count("Row ") == 20
    assert str(raised.value).endswith("And 5 more.")


def test_the_directory_is_asked_once_for_names_and_once_for_addresses():
    club = Club()
    read_roster(b"Player,Email\nAda,\nBo,B@new.org", club)
    assert club.asked == [{"player", "email", "ada", "bo"}, {"b@new.org"}]


@pytest.mark.parametrize(
    ("top", "between"), [("Title\nName,Email\n,", "\n\n,"), ("", ","), ("", " ")]
)
def test_the_row_limit(top, between):
    text = top + between.join(f"p{n}@new.org" for n in range(MOST_ROWS))
    assert len(read(text)) == MOST_ROWS
    with pytest.raises(RosterTooLarge, match="5,000"):
        read(f"{text}{between}last@new.org")


def test_far_too_many_rows_are_refused_before_any_query():
    club = Club()
    with pytest.raises(RosterTooLarge, match="5,000 rows"):
        read_roster(b"ada\n" * 100_000, club)
    assert club.asked == []


def test_the_size_limit():
    full = ("ada\n" + (" " * 1023 + "\n") * 1024)[:MOST_BYTES]
    assert entered(full) == "ada"
    with pytest.raises(RosterTooLarge, match="1 MB"):
        read(full + " ")


def test_any_bytes_give_lines_or_a_refusal():
    chance, outcomes = random.Random(1), Counter()
    words = b'ada bo 1 2 player email seed name Cup z@new.org bo@example.org " < > @ - and'.split()
    parts = [*words, *[b",", b"\n"] * 5, b";", b"\t", b" ", b"\r", b"\0", b"\xff\xfe", b"\x81"]
    for _ in range(3000):
        try:
            lines = read(b"".join(chance.choices(parts, k=chance.randrange(12))), also=["name"])
        except Refusal as refused:
            outcomes[refused.code] += 1
        else:
            assert all(line.player is not None or line.address for line in lines)
            outcomes["read"] += 1
    assert outcomes["read"] > 100 < outcomes["invalid_roster"]


def test_a_phones_capital_does_not_make_a_list_of_two_into_one_player():
    assert entered("Ada, bo") == entered("ada\nbo")
