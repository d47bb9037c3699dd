"""What must hold for any input to each of our parsers, and samples to start from."""

import random
from contextlib import contextmanager
from functools import cache
from io import BytesIO
from zipfile import ZipFile

from games.engine.bots.orders import ANY_BID
from games.engine.rosters.limits import MOST_ROWS
from games.matches.orders import _lowest_to_call
from games.rules.cards import DECK
from games.rules.catalogue import set_up
from games.rules.duel.game import Duel
from games.rules.errors import Refusal
from games.rules.poker import parse_bid
from games.web.learning.typed_cards import read_cards
from tests.engine.rosters.club import read

BIDS = (
    *(
        "two kings",
        "KKK77",
        "a pair of 10s",
        "full house, 9s over 4s",
        "aces up",
        "3x7",
        "AS KD A♥",
    ),
    *("7 card straight to 5", "royal flush in hearts", "straight from 4", "run of 6 ending at j"),
    *("four of a kind, deuces", "two pair K 7", "9h 10h jh qh kh", "2 tokens on the eight", "call"),
    *("call anything from trip queens upwards", "any bid", "6 long flush high ♣", "2 through 8"),
    *("1xA", "3xK+2x7", "straight7:5", "flush6:H", "sflush5:9H", "2x8"),
)
CARDS = ("AS KD", "as, 10h and 2♠️", "ace of spades & seven of hearts", "k k 7", "Kings")
TEXTS = (
    "ada\nbo\nzoe@new.org\n",
    "Winter Open 2027\n\nUsername,Email,Seed\nada,,2\n,zoe@new.org,1st\nbo,bo@example.org,-\n",
    'sep=;\nPlayer;Contact;Club\n"Lovelace, Ada" <ada@example.org>;mailto:cy@example.org;x\n',
    "1. ada\t1\n2. @bo\t2\n- cy\t3\n",
    "ada, bo and cy, Zoe <zoe@new.org>; 1001",
    "Players:\nName,Work email\nada,ada@example.org\n='dee',false\n3,\n",
)
_MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
_RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
SHEET, STRINGS = "xl/sheet.xml", "xl/sharedStrings.xml"
PARTS = {
    "[Content_Types].xml": (
        '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">'
        f'<Override PartName="/xl/workbook.xml" ContentType="{_TYPE}.sheet.main+xml"/>'
        f'<Override PartName="/{STRINGS}" ContentType="{_TYPE}.sharedStrings+xml"/></Types>'
    ),
    "_rels/.rels": (
        '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">'
        f'<Relationship Id="a" Type="{_RELATIONS}/officeDocument" Target="xl/workbook.xml"/>'
        "</Relationships>"
    ),
    "xl/workbook.xml": (
        f'<workbook {_MAIN} xmlns:r="{_RELATIONS}"><sheets>'
        '<sheet name="A" sheetId="1" state="visible" r:id="a"/></sheets></workbook>'
    ),
    "xl/_rels/workbook.xml.rels": (
        '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">'
        f'<Relationship Id="a" Type="{_RELATIONS}/worksheet" Target="sheet.xml"/></Relationships>'
    ),
    STRINGS: (
        f"<sst {_MAIN}><si><t>Player</t></si><si><r><t>a</t></r><r><t>da</t></r></si>"
        "<si><t>zoe_x0040_new.org</t></si></sst>"
    ),
    SHEET: (
        f'<worksheet {_MAIN}><sheetData><row r="1"><c r="A1" t="s"><v>0</v></c>'
        '<c r="B1" t="inlineStr"><is><t>Seed</t></is></c></row>'
        '<row r="2"><c r="A2" t="s"><v>1</v></c><c r="B2"><f>1+1</f><v>2.0</v></c></row>'
        '<row><c t="s"><v>2</v></c><c t="n"><v>1</v></c><c t="b"><v>0</v></c></row>'
        '<row r="5"><c t="str"><v>bo</v></c><c r="D5" t="d"><v>2027-01-02</v></c></row>'
        "</sheetData></worksheet>"
    ),
}


@contextmanager
def _taken_or_refused(refusal=Refusal):
    try:
        yield
    except refusal as error:
        # Not UnicodeError, say, which is a ValueError too.
        if not (isinstance(error, Refusal) or type(error) is ValueError):
            raise
        sentence = str(error)
        assert sentence.isprintable(), repr(sentence)
        assert sentence.endswith((".", "?")), sentence
        assert len(sentence) < 5000, sentence


@cache
def _openings():
    """Each game with its first view, and the bids that may open it."""
    openings = []
    for key, rules, seats in (
        ("poker", {}, 2),
        ("poker", {"wild_twos": False, "start_cards": 4, "board": 5}, 3),
        ("duel", {}, 2),
    ):
        game = set_up(key, rules, seats)
        state = game.start(0)
        view = game.view(game.begin_round(state, game.deal(state, random.Random(1))), 0)
        openings.append((game, view, set(game.legal_moves(view))))
    return openings


def typed_bid(text):
    for game, view, _ in _openings():
        with _taken_or_refused():
            meaning = game.read(text)
            assert len(set(meaning.moves)) == len(meaning.moves) > 0
            code = game.legal_among(view, meaning)[-1]
            assert game.read(game.words(code)).move == code


def bid_code(text):
    with _taken_or_refused():
        assert str(parse_bid(text)) == text
    for game, view, legal in _openings():
        taken = False
        with _taken_or_refused():
            game.check(view, text)
            taken = True
        assert taken == (text in legal)


def standing_order(text):
    for game, view, legal in _openings():
        with _taken_or_refused():
            assert _lowest_to_call(game, view, text) in {ANY_BID, *legal}


def typed_cards(text):
    for any_suit_of in ((), Duel.deck):
        with _taken_or_refused(ValueError):
            cards = read_cards(text, any_suit_of)
            assert len(set(cards) & set(DECK)) == len(cards)
            assert read_cards(" ".join(cards)) == cards


def roster(data):
    with _taken_or_refused():
        lines = read(data)
        whom = [line.address if line.player is None else line.player for line in lines]
        seeds = [line.seed for line in lines if line.seed is not None]
        assert 0 < len(whom) == len(set(whom)) <= MOST_ROWS
        assert "" not in whom
        assert len(seeds) == len(set(seeds) & set(range(1, MOST_ROWS + 1)))
        assert all(line.address.isascii() and line.address.isprintable() for line in lines)


def workbook_with(parts):
    """The sample workbook, with these parts in place of its own."""
    output = BytesIO()
    with ZipFile(output, "w") as archive:
        for name, content in (PARTS | parts).items():
            archive.writestr(name, content)
    return output.getvalue()
