import re

import pytest

pytestmark = pytest.mark.django_db

PAGE = "/accounts/display/"
USUAL = {"theme": "device", "deck": "two", "sound": "off", "keys": "on"}


@pytest.mark.parametrize(
    ("theme", "dark_when"),
    [("device", ["screen and (prefers-color-scheme: dark)"]), ("dark", ["screen"]), ("light", [])],
)
def test_the_theme_decides_when_the_dark_sheet_applies(client, theme, dark_when):
    client.post(PAGE, USUAL | {"theme": theme})
    (sheet,) = re.findall(r'"stylesheet" href="([^"]+)"', client.get("/rules/poker").text)
    dark = r"@media (.*) {\s+:root {\s+color-scheme: dark"
    assert re.findall(dark, client.get(sheet).text) == dark_when


def test_a_visitor_with_no_account_keeps_their_choices(client):
    assert 'data-deck="two" data-sound="off" data-keys="on"' in client.get("/").text
    client.post(PAGE, USUAL | {"deck": "four", "sound": "on", "keys": "off"})
    assert 'data-deck="four" data-sound="on" data-keys="off"' in client.get("/").text


def test_a_cookie_that_is_not_ours_gives_the_usual(client):
    client.cookies["display"] = 'deck-"><b>.sound-on.theme'
    assert 'data-deck="two" data-sound="on"' in client.get("/").text


@pytest.mark.parametrize(
    ("back", "goes_to"),
    [("/lobby", "/lobby"), ("//example.invalid/", PAGE), ("logout", PAGE), ("", PAGE)],
)
def test_saving_leads_back_within_the_site(client, back, goes_to):
    assert client.post(f"{PAGE}?next={back}", USUAL).url == goes_to
