import json
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    PHONE,
    SHORT_PHONE,
    bid,
    call,
    call_or_raise,
    expect_live,
    expect_version,
    follow,
    in_turn_order,
    join,
    lowest_raise,
    name_of,
    open_sheet,
    open_table,
    pick,
    press,
    say,
    sign_in,
    type_bid,
    version,
)
from tests.support.site import wait_for

pytestmark = pytest.mark.on_postgres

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
HAS_FETCHED_SOUNDS = "performance.getEntries().some(({ name }) => name.includes('/sound'))"
COME_ONLINE = "void dispatchEvent(new Event('online'))"
YOUR_TURN_PITCH = 880
FOUR_ROUNDS = {"open_rounds": 4}
SUIT_COLOURS = "cards => cards.map(card => getComputedStyle(card).fill)"

_LAY = "from tests.browser.crowded_tables import lay; lay()"
PARTS = (
    ".clock, #tabs, .seat, .in-play, .face-up, .track, .standing-bid, .your-cards, #taunts, .dock"
)
# What is off the screen, and what lies over something else.
FAULTS = """parts => {
  const remark = document.querySelector("#remark p");
  const nameOf = (part) => part.className || part.id || "the remark";
  const boxes = [...parts, remark].map((part) => [nameOf(part), part.getBoundingClientRect()]);
  const isOut = (box) => box.top < 0 || box.left < 0 || box.bottom > 664 || box.right > 390;
  const overlap = (a, b) => Math.min(
    Math.min(a.right, b.right) - Math.max(a.left, b.left),
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top),
  );
  return boxes.flatMap(([name, box], index) => [
    ...(isOut(box) || !box.height ? [`${name} cannot be seen`] : []),
    ...boxes.slice(0, index).filter(([, other]) => overlap(box, other) > 2)
      .map(([other]) => `${name} covers ${other}`),
  ]);
}"""
PAGE_SIZE = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"


@contextmanager
def held_back(page, pattern, ask):
    """The request that `ask` makes reaches the site only after the block."""
    held = []
    page.route(pattern, lambda route: held.append(route), times=1)
    # Playwright hears of a request only during a call of its own.
    wait_for(lambda: ask() or page.wait_for_timeout(200) or held, "the request")
    yield
    held[0].continue_()


def test_a_turn_needs_no_scrolling_and_nothing_covers_anything(site, visitor):
    page = visitor(**SHORT_PHONE)
    faults = {}
    for name, (path, session) in json.loads(site.shell(_LAY)).items():
        sign_in(page, site, session).goto(path)
        page.evaluate("document.fonts.ready")
        assert page.locator("#choices .call").is_visible(), name
        assert page.evaluate(PAGE_SIZE) == [390, 664], name
        faults |= dict.fromkeys(page.locator(PARTS).evaluate_all(FAULTS), name)
    assert faults == {}


def test_a_turn_of_several_rounds_on_a_phone(site, visitor):
    path, *sessions = site.shell("from tests.browser.stacks import lay; lay()").split()
    mover = sign_in(visitor(**SHORT_PHONE, reduced_motion="no-preference"), site, sessions[0])
    waiter = sign_in(visitor(**SHORT_PHONE), site, sessions[1])
    for page in (mover, waiter):
        page.goto(path)
    expect_live(mover, waiter)
    # An answer that was asked for before an order was opened knows nothing of it.
    with held_back(waiter, "**/chat*", lambda: press(waiter, "Try me")):
        waiter.get_by_text("Leave a standing order for round 1").click()
    expect(waiter.locator("#remark")).to_contain_text("Try me")
    expect(waiter.locator("#chosen")).not_to_have_value("")
    waiter.reload()
    expect_live(waiter)
    expect(mover.locator("#status")).to_contain_text("1 of 4")
    with held_back(waiter, "**/updates*", lambda: waiter.evaluate(COME_ONLINE)):
        waiter.get_by_text("Leave a standing order for round 1").click()
        waiter.get_by_label("Call this or higher").fill("three")
        bid(mover, "two kings")
    expect(mover.locator("#status")).to_contain_text("2 of 4")
    expect(mover.locator("#play .felt")).to_have_css("animation-name", "slide")
    expect(mover.locator(".standing-bid")).to_contain_text("Eight high")
    expect(mover.get_by_label("Type your move")).to_have_value("")
    # The order, half made, keeps its round on view.
    expect(waiter.locator(".standing-bid")).to_contain_text("Two kings")
    expect(waiter.get_by_label("Call this or higher")).to_have_value("three")
    follow(waiter, "Round 3")
    waiter.get_by_text("Leave a standing order for round 3").click()
    expect(waiter.get_by_label("Call this or higher")).to_have_value("")
    press(waiter, "Pick what to call")
    pick(waiter, "Pair", "A", "Set the order")
    expect(waiter.locator("#order")).to_contain_text("round 3: call two aces or higher")

    type_bid(mover, "two queens")
    expect(mover.locator("#read-back")).to_have_text("Two queens")
    follow(mover, "Round 3")
    follow(mover, "Back to round 2")
    expect(mover.locator("#send [name=move]")).to_have_value("")
    expect(mover.get_by_label("Type your move")).to_have_value("")
    call(mover)
    expect(mover.locator(".showdown")).to_have_attribute("data-round", "2")
    press(mover, "Skip")
    expect(mover.locator("#status")).to_contain_text("3 of")
    expect(mover.locator("#announcer")).to_contain_text("Your turn, 3 of")
    expect(mover.locator(".standing-bid")).to_contain_text("Nine high")
    assert mover.evaluate(PAGE_SIZE) == [390, 664]

    # The smallest phones scroll, but still show the bid, and which round it is in.
    mover.set_viewport_size({"width": 320, "height": 500})
    mover.get_by_label("Type your move").scroll_into_view_if_needed()
    expect(mover.locator("#tabs")).to_be_in_viewport(ratio=0.9)
    standing, hand = (mover.locator(f"#play .{c}").bounding_box() for c in ("standing-bid", "hand"))
    assert standing["y"] + standing["height"] <= hand["y"]

    # Whoever was away is shown each showdown, at their own pace.
    waiter.goto("about:blank")
    call(mover)
    waiter.goto(path)
    expect(waiter.locator(".showdown.over")).to_have_attribute("data-round", "2")
    press(waiter, "Next")
    expect(waiter.locator(".showdown")).to_have_attribute("data-round", "3")
    press(waiter, "Got it")
    expect(waiter.locator(".showdown")).to_have_count(0)


def test_an_update_wipes_no_half_built_bid_or_half_typed_message(seated):
    mover, other = seated(2, rules=FOUR_ROUNDS)
    pick(mover, "Two pair", "K")
    mover.get_by_label("Type your move").fill("three ki")
    open_sheet(mover, "talk")
    message = mover.get_by_label("Message")
    message.fill("I was about to s")

    press(other, "Try me")
    expect(mover.locator("#chat-lines li")).to_have_count(1)
    open_sheet(other, "about")
    other.get_by_text("Offer a pause").click()
    press(other, "Offer to pause")
    expect(mover.locator("#offer")).to_be_attached()

    expect(mover.locator("#picker")).to_contain_text("Two pair › K")
    expect(mover.get_by_label("Type your move")).to_have_value("three ki")
    expect(message).to_have_value("I was about to s")
    expect(message).to_be_focused()
    expect(mover.locator("#chat-lines li")).to_have_count(1)


def test_presence_and_talk_that_waits_until_it_is_read(seated):
    first, second = seated(2, rules=FOUR_ROUNDS)
    dot = second.locator(".at-top .presence")
    expect(dot).to_have_attribute("title", "At the table")
    table = first.url
    first.goto("/rules/poker")
    expect(dot).to_have_attribute("title", "Away")
    say(second, "Come back and see this")

    first.goto(table)
    expect(first.locator("#remark .at-top")).to_have_text("Come back and see this")
    expect(first.locator("#unread")).to_have_text("1 unread")
    open_sheet(first, "talk")
    expect(first.locator("#unread")).to_be_empty()


def test_a_move_is_sent_although_updates_are_under_way_and_more_are_owed(seated):
    first, second = seated(2, rules=FOUR_ROUNDS)
    lowest_raise(first).click()
    expect(first.locator("#send")).to_be_visible()
    held = []
    first.route("**/updates*", lambda route: held.append(route))
    for _ in range(3):
        first.evaluate(COME_ONLINE)
    first.locator("#send button").click()
    expect_version(second, 2)
    assert held


def test_a_challenge_reaches_an_open_home_page(regular):
    ada, bo = regular(), regular()
    bo.goto("/")
    expect_live(bo)
    ada.goto(f"/players/{name_of(bo)}")
    ada.get_by_role("link", name="Casual").click()
    press(ada, "Open the table")
    bo.get_by_role("link", name="Answer").click()
    press(bo, "Accept")
    expect(ada.locator(".status")).to_contain_text("Round 1")


def test_signing_out_in_one_tab_signs_the_others_out(regular):
    home = regular()
    home.goto("/")
    expect_live(home)
    other = home.context.new_page()
    other.goto("/accounts/logout/")
    press(other, "Sign out")
    expect(home.locator(".masthead")).to_contain_text("Sign in")


def test_a_standing_order_answers_and_a_pause_reaches_the_other_page(seated, site):
    first, second = seated(2, rules=FOUR_ROUNDS)
    second.get_by_text("Leave a standing order").click()
    second.get_by_label("Otherwise raise to").fill("kings")
    press(second, "Set the order")
    expect(second.locator("#problem")).to_contain_text("could mean several things")
    second.get_by_label("Otherwise raise to").fill("KK")
    press(second, "Set the order")
    expect(second.locator("#order summary")).to_contain_text("raise to two kings if you can")
    expect(second.locator("#problem")).to_be_empty()

    open_sheet(second, "about")
    second.get_by_text("Offer a pause").click()
    call_or_raise(first)
    site.shell(f"from tests.browser.regulars import skip_the_wait; skip_the_wait({first.url!r})")
    expect_version(first, 3)
    expect_version(second, 3)
    follow(first, "Round 1")
    expect(first.locator(".standing-bid")).to_contain_text("two kings", ignore_case=True)

    press(second, "Offer to pause")  # Its form has stayed open through both moves.
    press(first, "Agree")
    expect(second.locator(".status .clock")).to_have_text("Paused")
    press(second, "Resume")
    expect(first.locator(".status .clock")).to_contain_text("until")


def test_the_estimate_follows_the_form(regular):
    page = regular()
    page.goto("/new")
    expect(page.locator("#length")).not_to_contain_text("long")
    page.get_by_label("Seats").select_option("8")
    expect(page.locator("#length")).to_contain_text("That is long. Quick")


def test_what_is_new_moves_once_and_sounds_only_for_whoever_chose_that(regular):
    lively, still = regular(**PHONE, reduced_motion="no-preference"), regular()
    for page in (lively, still):
        page.add_init_script(WATCH)
    lively.goto("/")
    lively.get_by_role("link", name="Look and sound").click()
    lively.get_by_label("Cards, shots and your turn").check()
    lively.get_by_label("Four colours").check()
    press(lively, "Save")
    join(still, open_table(lively, "Duel"))
    expect_live(lively, still)
    lively.locator(".status h1").click()

    for _ in range(2):
        mover, watcher = in_turn_order(lively, still)
        call_or_raise(mover)
        expect_version(watcher, version(mover))

    motions = lively.evaluate("motions")
    assert {effect for effect, _ in motions} == {"deal", "bid"}
    assert max(end for _, end in motions) < 1200
    wait_for(lambda: YOUR_TURN_PITCH in lively.evaluate("sounds"), "the sound of a turn")
    assert still.evaluate("[motions, sounds, document.getAnimations()]") == [[], [], []]
    assert [page.evaluate(HAS_FETCHED_SOUNDS) for page in (lively, still)] == [True, False]

    lively.evaluate("Promise.all(document.getAnimations().map(each => each.finished))")
    lively.evaluate("motions.length = sounds.length = 0")
    # An offer draws the same felt again.
    open_sheet(still, "about")
    still.get_by_text("Offer a pause").click()
    press(still, "Offer to pause")
    expect(lively.locator("#offer")).to_be_visible()
    assert lively.evaluate("[motions, sounds]") == [[], []]

    # The page's own deck has four colours by now, and each preview must keep to its own.
    open_sheet(lively, "about")
    lively.get_by_role("link", name="Look and sound").click()
    for deck, colours in (("two", 2), ("four", 4)):
        cards = lively.locator(f"main [data-deck={deck}] .card")
        expect(cards).to_have_count(4)
        lively.wait_for_load_state()
        assert len({*cards.evaluate_all(SUIT_COLOURS)}) == colours
