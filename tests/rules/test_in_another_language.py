"""With a made-up catalogue, which holds only the messages that xgettext extracts."""

import gettext
import re
import shutil
import subprocess
from contextlib import suppress

import pytest

from games.engine import clocks
from games.engine.bots import LEVEL_NAMES
from games.engine.formats.terms import TIEBREAK_NAMES, TITLES
from games.rules import language
from games.rules.cards import DECK, card_name
from games.rules.catalogue import GAMES, PRESETS, set_up, variant_name
from games.rules.errors import IllegalMove, InvalidRules
from games.rules.house_rules import ChoiceRule
from games.rules.phrasing import listed, some_of
from tests.support.rigged import dealt, played
from tests.support.site import ROOT

# Those of `makemessages` that xgettext does not know by itself.
KEYWORDS = ("gettext_lazy", "ngettext_lazy:1,2", "pgettext:1c,2", "pgettext_lazy:1c,2")
CYRILLIC = {ord("a") + n: 0x430 + n for n in range(26)} | {
    ord("A") + n: 0x410 + n for n in range(26)
}
# A card's corner, such as "K", is the same in every language.
ENGLISH = re.compile("[a-z]")


def disguised(message):
    parts = re.split(r"(%\(\w+\)[sd])", message)
    parts[::2] = (words.translate(CYRILLIC) for words in parts[::2])
    return "".join(parts)


@pytest.fixture(scope="module")
def catalogue(tmp_path_factory):
    if not shutil.which("xgettext"):
        pytest.skip("GNU gettext is not on the PATH")
    folders = [ROOT / "games" / name for name in ("rules", "engine/formats", "engine/bots")]
    files = [
        ROOT / "games/engine/clocks.py",
        *(file for each in folders for file in each.rglob("*.py")),
    ]
    options = ["--from-code=UTF-8", "-o-", *(f"--keyword={each}" for each in KEYWORDS)]
    po = subprocess.check_output(["xgettext", *options, *files], text=True)
    po = po.replace("nplurals=INTEGER; plural=EXPRESSION", "nplurals=2; plural=n != 1")
    header, _, messages = subprocess.check_output(
        ["msgen", "--no-wrap", "-"], input=po, text=True
    ).partition("\n\n")
    messages = re.sub(r'(?m)^(msgstr\S* )(".*")', lambda m: m[1] + disguised(m[2]), messages)
    compiled = tmp_path_factory.mktemp("catalogue") / "made_up.mo"
    subprocess.run(
        ["msgfmt", "-o", compiled, "-"], input=f"{header}\n\n{messages}", text=True, check=True
    )
    with compiled.open("rb") as file:
        return gettext.GNUTranslations(file)


@pytest.fixture
def translated(catalogue, monkeypatch):
    monkeypatch.setattr(language, "_translations", catalogue)


def standard(key):
    return set_up(key, {}, GAMES[key].seat_counts[0])


def in_english(texts):
    return [text for text in texts if type(text) is not str or ENGLISH.search(text)]


@pytest.mark.parametrize("key", GAMES)
def test_no_english_is_left_in_any_bid_and_the_pickers_keys_stay(key, request):
    game = standard(key)
    codes = game.every_bid()
    keys = [[choice.key for choice in game.choices(code)] for code in codes]
    request.getfixturevalue("translated")
    paths = [game.choices(code) for code in codes]
    assert [[choice.key for choice in path] for path in paths] == keys
    assert in_english(map(game.words, codes)) == []
    assert in_english(text for path in paths for c in path for text in (c.question, c.label)) == []


@pytest.mark.parametrize("key", GAMES)
def test_a_bid_reads_in_english_and_as_the_site_says_it(key, request):
    game = standard(key)
    english = {}
    for code in game.every_bid()[::7]:
        with suppress(IllegalMove):
            english[game.words(code)] = game.read(game.words(code)).move
    assert english
    request.getfixturevalue("translated")
    for text, code in english.items():
        assert game.read(text).move == game.read(f" {game.words(code).upper()}! ").move == code


@pytest.mark.usefixtures("translated")
def test_a_call_and_the_name_of_a_hand_read_in_either_language():
    poker = standard("poker")
    calls = ["Liar!", poker.call_name, standard("duel").call_name]
    assert {poker.read(text).move for text in calls} == {"call"}
    assert poker.read(disguised("Full house")) == poker.read("a full house")


@pytest.mark.usefixtures("translated")
def test_a_translated_bid_meets_the_house_rules():
    with pytest.raises(IllegalMove, match=disguised("Twos are wild")):
        standard("poker").read(disguised("two twos"))


@pytest.mark.usefixtures("translated")
@pytest.mark.parametrize(
    ("rules", "standing", "refused"),
    [
        ({}, "2xK", "2xQ"),
        ({}, "flush5:H", "straight6:9"),
        ({}, "4xK", "flush5:H"),
        ({}, "2xK", "flush9:H"),
        ({"order": "odds"}, "2xK", "1xK"),
        ({"order": "odds"}, "2xK", "2xK"),
    ],
)
def test_no_english_is_left_in_a_refusal(rules, standing, refused):
    game = set_up("poker", rules, 2)
    with pytest.raises(IllegalMove) as refusal:
        played(game, dealt(game, "AS KS QS JS", "AD KD QD JD"), standing, refused)
    assert in_english([str(refusal.value)]) == []


@pytest.mark.usefixtures("translated")
def test_what_is_declared_on_import_is_translated_on_being_read():
    texts = [*map(card_name, DECK), *TITLES.values(), *TIEBREAK_NAMES.values()]
    texts += [*LEVEL_NAMES.values(), clocks.in_words(0), clocks.in_words(2 * clocks.DAY - 1)]
    texts += [listed("123"), listed("12", "or"), some_of("12345")]
    for preset in PRESETS.values():
        game = preset.game(preset.rules, preset.game.seat_counts[0])
        texts += [preset.name, preset.summary, preset.game.title, variant_name(game)]
        texts += [game.summary, game.call_name, game.polite_call_name]
        for rule in game.house_rules:
            is_choice = isinstance(rule, ChoiceRule)
            texts += [rule.label, *rule.choices.values()] if is_choice else rule.occasions.values()
        with pytest.raises(InvalidRules) as refusal:
            preset.game({}, 1)
        texts.append(str(refusal.value))
    assert in_english(texts) == []
