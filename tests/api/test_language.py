"""In another language the sentences change, and nothing that a program goes by."""

from games.engine.bots import LEVELS
from games.live.refusals import Refused
from games.matches.queries import table_for
from tests.support import tables


def test_an_errors_detail_is_translated_but_not_its_code_or_field(ada, api, catalogue):
    catalogue["%(field)s is required."] = "%(field)s fehlt."
    catalogue["There is no such match, or it is private."] = "Keine Partie."
    assert api(ada).post("/matches", {}).json() == {
        "code": "invalid_input",
        "detail": "“game” fehlt.",
    }
    assert api(ada).get("/matches/nothing1").json() == {
        "code": "not_found",
        "detail": "Keine Partie.",
    }


def test_a_bots_translated_name_can_never_be_an_accounts(ada, catalogue):
    catalogue |= {"Easy bot": "Leichter Bot", "Hard bot": "Profibot"}
    table = table_for(tables.start(ada, bots=list(LEVELS)).pk, ada)
    assert {seat.name for seat in table.others} == {"Leichter Bot", "Medium bot", "Hard bot"}


def test_a_long_translation_fits_a_sockets_closing_frame():
    assert Refused(403, "forbidden", "ж" * 100).close_reason == "ж" * 61
