"""In another language the sentences change, and nothing that a program goes by."""

from games.live.refusals import Refused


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


def test_a_long_translation_fits_a_sockets_closing_frame():
    assert Refused(403, "forbidden", "ж" * 100).close_reason == "ж" * 61
