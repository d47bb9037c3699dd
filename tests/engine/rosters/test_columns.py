"""Made-up files in the shapes that other tools export. Nobody in them means `sam` or `alex`."""

import pytest

from games.engine.rosters.columns import Role
from games.engine.rosters.errors import BadRoster
from games.engine.rosters.reading import Roster
from tests.engine.rosters.club import Club, entered, refusal
from tests.engine.rosters.test_workbooks import workbook

STRANGERS = ("sam", "alex", "entry", "member")
EXPORTS = {
    "a form's own question": "Timestamp,Name,What do we call you?\n3/1/27,Sam,ada\n3/1/27,Alex,bo",
    "a form in lower case": "timestamp,name,liars username\n3/1/27,sam,ada\n3/1/27,alex,bo",
    "a form whose Username is an address": "Username,Name,Liars\na@x.org,Sam,ada\nb@x.org,Alex,bo",
    "no sign-in": "ID,Email,Mail\n1,anonymous,ada@example.org\n2,anonymous,bo@example.org",
    "a form with branches": "Username,Username (guests)\nada,\n,bo",
    "a survey's two headers": "Respondent ID,Your username?\n,Open-Ended Response\n71,ada\n72,bo",
    "a question that mentions others": "Name,Your username (ask the coach)\nSam,ada\nAlex,bo",
    "questions with digits": "Id,Name,Name1,Username1\n1,,sam,ada\n2,,alex,bo",
    "words run together": "LiarsUsername\nada\nbo",
    "either in one column": "Name or email,Paid\nAda,yes\nBo,no",
    "a wish for a neighbour": "Username,Who would you sit by?\nada,cy\nbo,dee",
    "a sum of money": "Email,Paid\nada@example.org,$5.00\nbo@example.org,5 €\n,$10.00",
    "totals in French": "Commande;Courriel\n1;ada@example.org\n2;bo@example.org\nTOTAUX;",
    "teams' prefixes": "Placement,Entrant\n1,Team Hull | ada\n2,C9|bo",
    "a name before each": "Ada Lovelace (@ada)\nBo Diddley - bo@example.org",
    "a partner": "Partner's username,Your username\ncy,ada\ndee,bo",
    "a referrer in any language": "Kutsuja,Tunnus,Posti\ncy,ada,ada@example.org\ndee,bo,",
    "another site's handles": "Discord username,Liars username\nsam,ada\nalex,bo",
    "a heading that misleads": "Username,Here\nadda,ada\nsam,bo",
    "tickets": (
        "Buyer email,Attendee email,Ticket type,Quantity\ncy@example.org,ada@example.org,entry,1\n"
        "cy@example.org,bo@example.org,entry,1\nTOTALS,,,2"
    ),
    "a mailing list": (
        "Email Address,First Name,LEID,TAGS\nada@example.org,Sam,1001,member\n"
        "bo@example.org,Alex,1002,member"
    ),
    "contacts": (
        "Name,E-mail 1 - Value,E-mail 2 - Value\nSam,ada@example.org ::: a@x.org,a@work.org\n"
        "Alex,bo@example.org,"
    ),
    "gamertags": "Id,First Name,GamerTag,Short GamerTag\n1001,Sam,Big Z | ada,ada\n1002,Alex,bo,bo",
    "a chess starting list": (
        "Hull Open 2027\n\nNo.,,Name,FED,Rtg\n1,,ada,ENG,1001\n2,,bo,ENG,0\n\n"
        "More at https://example.org/hull"
    ),
    "a bracket's bulk list": "Sam, ada@example.org\nbo",
    "the sign-up form's own label": "Email,Name at the table\na@x.org,ada\nb@x.org,bo",
    "the site's name": "E-Mail,Wie heißt du?,Name bei Liars\na@x.org,Sam,ada\nb@x.org,Alex,bo",
    "links to profiles": "Name,Link\nSam,https://x.org/players/ada\nAlex,http://x.org/players/bo",
    "a bracket's own accounts": "id,name,challonge_username\n71,ada,ada_l\n72,bo,",
    "a team of one word": "Entrant\nLiquid | ada\nbo",
    "headings in Welsh": "Enw;Ebost\nSam;ada@example.org\nAlex;bo@example.org",
    "headings in Turkish": "Ad,Takma ad\nSam,ada\nAlex,bo",
    "headings in Greek": "Όνομα,Παίκτης\nSam,ada\nAlex,bo",
}


@pytest.mark.parametrize("text", EXPORTS.values(), ids=EXPORTS)
def test_exports(text):
    assert entered(text, STRANGERS) == "ada bo"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Name,Email\nSam,s@new.org\nAlex,a@new.org", "s@new.org a@new.org"),
        ("name,email\nsam,s@new.org\nalex,a@new.org", "s@new.org a@new.org"),
        ("Name,Email\nAda,ada@example.org\nBo,bo@example.org\nSam,s@new.org", "ada bo s@new.org"),
        ("Sam, s@new.org\nada\nbo", "s@new.org ada bo"),
        ("Sam,Baker,s@new.org", "s@new.org"),
        ("Sam,ada,ada@example.org", "ada"),
        ("Email,Referred by\ns@new.org,ada\na@new.org,bo", "s@new.org a@new.org"),
        ("Email,Pass\ns@new.org,entry\na@new.org,entry", "s@new.org a@new.org"),
        ("Username,Email\nada,a@new.org\nzoey,z@new.org\nyan,y@new.org", "ada z@new.org y@new.org"),
        ("Email,Backup email\nz@new.org,bo@example.org", "z@new.org"),
        ("No,Who,Email\n1,1001,a@new.org\n2,1002,b@new.org", "1001 1002"),
        ("Phase Seed,Seed ID,Pool Seed,Entrant\n2,71,1,ada\n1,72,2,bo", "ada#2 bo#1"),
        ("Buyer email,Username\nada@example.org,ada\nz@new.org,", "ada z@new.org"),
        ("Email,Promo code\ns@new.org,member\na@new.org,", "s@new.org a@new.org"),
        ("Id,Email,Name1\n1,s@new.org,sam\n2,a@new.org,alex", "s@new.org a@new.org"),
        ("Email,Email2\na@work.org,ada@example.org", "ada"),
        (
            "GamerTag,Email\nSam,s@new.org\nAce,ada@example.org\nB2,bo@example.org",
            "s@new.org ada bo",
        ),
        ("Name,Username,Email\nsam,ada,a@x.org\nalex,bo,b@x.org\ncy,,c@x.org", "ada bo c@x.org"),
        ("Name,Email\n@ada,a@new.org\nZoe New,z@new.org", "ada z@new.org"),
        (
            "Name,Email\n@ada,a@x.org\nsam,s@x.org\nZoe N,z@x.org\nY,y@x.org",
            "a@x.org s@x.org z@x.org y@x.org",
        ),
        ("Player,Email\nAda,a@new.org\nBo,b@new.org\nCy,c@new.org", "ada bo cy"),
        (
            "Player,Email\nada,ada@example.org\nbo,b@x.org\nzed,z@x.org\nyan,y@x.org",
            "ada bo z@x.org y@x.org",
        ),
        # A player whose username is her first name does not vouch for other first names.
        ("Called,Email\nCy,cy@example.org\nSam,s@x.org", "cy s@x.org"),
        ("Cy,cy@example.org\nSam,s@x.org", "cy s@x.org"),
        ("Name,Email\ncy,cy@example.org\nsam,s@x.org\nzoe,z@x.org", "cy s@x.org z@x.org"),
        (
            "Name,Email\ncy,cy@example.org\nbo,bo@example.org\nsam,s@x.org\ndi,dee@example.org",
            "cy bo s@x.org dee",
        ),
        ("Name,Here,Email\nsam,,s@x.org\ncy,cy,cy@example.org", "s@x.org cy"),
        ("GamerTag,Email\nSam,s@x.org\nbo99,bo@example.org", "s@x.org bo"),
        ("Name,Email\nada,ada@example.org\nbo,b@x.org", "ada bo"),
        ("Nickname,Email\nada,a@x.org\nzed,z@x.org", "ada z@x.org"),
        # Nor does a word in a remark, or a handle from elsewhere, take a newcomer's place.
        ("Email,Why?\ns@x.org,sam\na@x.org,\nbo@example.org,", "s@x.org a@x.org bo"),
        ("Email,How did you hear of us?\ns@x.org,sam\na@x.org,alex", "s@x.org a@x.org"),
        ("Email,Username,Why?\na@x.org,ada,\ns@x.org,,sam\nb@x.org,bo,", "ada s@x.org bo"),
        ("username,email\nsam,s@x.org\nlove,ada@example.org\nbob,bo@example.org", "s@x.org ada bo"),
        ("Email,Who are you on Liars?\na@x.org,ada\ns@x.org,\nz@x.org,", "ada s@x.org z@x.org"),
        ("Real name,Email\nsam,s@x.org\nalex,a@x.org\ncy,c@x.org", "s@x.org a@x.org c@x.org"),
        ("Name,Last login\nada,today\nbo,never", "ada bo"),
        ("bo@example.org\n1", "bo 1"),
        ("seedNum,seedId,gamerTag\n2,71,ada\n1,72,bo", "ada#2 bo#1"),
        ("ada,4\nbo,1\ncy,2", "ada#4 bo#1 cy#2"),
        ("ada,1500\nbo,1", "ada bo"),
    ],
)
def test_newcomers_numbers_and_seeds(text, expected):
    assert entered(text, STRANGERS) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name,Email\nSam,\nBo D,bo@example.org", "Row 2: “Sam” may be a real name"),
        ("Name\nSam\nBo Diddley\nCy Young", "Row 2: “Sam” may be a real name"),
        ("Name,Username\nSam,\nAlex,bo", "Row 2: “Sam” may be a real name"),
        ("Name,Username\nSam,adda", "Row 2: nobody has the username “adda”"),
        ("Name,Username\nsam,ada\nalex,bo\ncy,deee", "Row 4: nobody has the username “deee”"),
        ("Name,Here\nsam,ada\nalex,bo\ncy,deee", "Row 2: the columns are ambiguous"),
        ("Name,Rival\nada,bo\ncy,dee", "Row 2: the columns are ambiguous"),
        ("Username,Display name\nsambo,sam\nalexx,alex", "Row 2: nobody has the username “sambo”"),
        ("Sam Alex", "Row 1: nobody has the username “Sam Alex”"),
        ("Sam - ada\nAlex - bo", "Row 1: nobody has the username “Sam - ada”"),
        ("Sam, ada\nAlex, bo", "the columns are ambiguous"),
    ],
)
def test_a_first_name_alone_enters_no_stranger(text, cause):
    assert cause in refusal(text, STRANGERS)


def listed(data, sheet="", **named):
    roster = Roster(data, Club(), sheet, {Role(role): name for role, name in named.items()})
    entries = [line.entry for line in roster.sound_lines() if line.entry]
    return [(each.address if each.player is None else each.player, each.seed) for each in entries]


def test_columns_named_by_heading_or_number():
    data = b"Un,Dau,Safle,Post\nada,bo,2,z@new.org"
    assert listed(data, username=" DAU", seed="3") == [(1, 2)]
    assert listed(data, username="0") == [("z@new.org", None)]
    assert listed(b"ada\nz@new.org", username="1", address="1") == [(0, None), ("z@new.org", None)]
    assert listed(b"Chwaraewr\nada", username="Chwaraewr") == [(0, None)]
    for name in ("Tri", "5"):
        with pytest.raises(BadRoster, match=f"“{name.lower()}” is not the heading or the number"):
            listed(data, address=name)


@pytest.mark.slow
def test_a_sheet_by_its_name():
    data = workbook([["ada"]], [["bo"]])
    assert listed(data, "S2") == [(1, None)]
    with pytest.raises(BadRoster, match="No sheet called “S3”"):
        listed(data, "S3")


def test_every_line_is_accounted_for():
    data = (
        b"Hull Open\nName,Email\nAda L,ada@example.org\nTam L,ada@example.org\nAnn Winter,\n"
        b"Bo D,bo@example.org\nTotal,4"
    )
    lines = Roster(data, Club()).lines(unticked={5})
    assert [line.row.number for line in lines] == [1, 2, 3, 4, 5, 6, 7]
    verdicts = " ".join(line.verdict for line in lines)
    assert verdicts == "aside aside listed repeated bad unticked aside"
    assert lines[3].reason.startswith("row 3 has the same address. If this is a second person")
