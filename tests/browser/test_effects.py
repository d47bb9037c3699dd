from playwright.sync_api import expect

from tests.support.browser import (
    PHONE,
    call_or_raise,
    expect_live,
    expect_version,
    in_turn_order,
    join,
    open_table,
    press,
    sign_up,
    version,
)
from tests.support.site import wait_for

# Notes each animation and each sound, and lets them happen.
WATCH = """
window.motions = [];
window.sounds = [];
const { animate } = Element.prototype;
Element.prototype.animate = function (...args) {
  const animation = animate.apply(this, args);
  const effect = this.closest("[data-effect]").dataset.effect;
  motions.push([effect, animation.effect.getComputedTiming().endTime]);
  return animation;
};
const { start } = AudioScheduledSourceNode.prototype;
AudioScheduledSourceNode.prototype.start = function (...args) {
  sounds.push(this.frequency.value);
  return start.apply(this, args);
};
"""
YOUR_TURN_PITCH = 880
SUIT_COLOURS = "cards => cards.map(card => getComputedStyle(card).fill)"


def test_what_is_new_moves_once_and_sounds_only_for_whoever_chose_that(visitor):
    lively, still = visitor(), visitor(**PHONE, reduced_motion="reduce")
    fetched = []
    still.on("request", lambda request: fetched.append(request.url))
    for page, name in ((lively, "ada"), (still, "bo")):
        page.add_init_script(WATCH)
        sign_up(page, name)
    lively.get_by_role("link", name="Look and sound").click()
    lively.get_by_label("Cards, shots and your turn").check()
    lively.get_by_label("Four colours").check()
    press(lively, "Save")
    join(still, open_table(lively, "Duel"))
    expect_live(lively, still)
    lively.locator(".status h1").click()

    for _ in range(3):
        mover, watcher = in_turn_order(lively, still)
        call_or_raise(mover)
        expect_version(watcher, version(mover))

    motions = lively.evaluate("motions")
    assert {effect for effect, _ in motions} == {"deal", "bid", "reveal", "shot"}
    assert max(end for _, end in motions) < 1200
    wait_for(lambda: YOUR_TURN_PITCH in lively.evaluate("sounds"), "the sound of a turn")
    assert still.evaluate("[motions, sounds, document.getAnimations()]") == [[], [], []]
    assert any("effects" in url for url in fetched)
    assert not any("/sound" in url for url in fetched)

    lively.evaluate("Promise.all(document.getAnimations().map(each => each.finished))")
    lively.evaluate("motions.length = sounds.length = 0")
    lively.locator("#seen").click()
    expect(lively.locator("#seen")).to_have_count(0)
    assert lively.evaluate("[motions, sounds]") == [[], []]

    # The page's own deck has four colours by now, and each preview must keep to its own.
    lively.get_by_role("link", name="Look and sound").click()
    for deck, colours in (("two", 2), ("four", 4)):
        cards = lively.locator(f"main [data-deck={deck}] .card")
        expect(cards).to_have_count(4)
        lively.wait_for_load_state()
        assert len({*cards.evaluate_all(SUIT_COLOURS)}) == colours
