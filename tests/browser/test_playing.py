import json
import re

from playwright.sync_api import expect

from games.rules.catalogue import set_up
from games.rules.phrasing import capitalised
from games.rules.poker.order import raises
from games.web.table.bid_faces import faces
from tests.support.browser import (
    DESKTOP,
    PASSWORD,
    PHONE,
    call_or_raise,
    expect_live,
    expect_version,
    fill_in_sign_up,
    in_turn_order,
    lowest_raise,
    name_of,
    open_table,
    pick,
    press,
    resign,
    send,
    sign_up,
    type_bid,
    version,
)
from tests.support.site import wait_for

BACK = "\N{SINGLE LEFT-POINTING ANGLE QUOTATION MARK} Back"
SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 640}}


def play_to_the_end(*pages):
    """Nobody reloads: each move must reach the other page by itself."""
    while not pages[0].locator("#result").count():
        mover, watcher = in_turn_order(*pages)
        call_or_raise(mover)
        expect_version(watcher, version(mover))
    return sorted(page.locator("#result h1").inner_text() for page in pages)


def fits_the_screen(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def test_two_people_sign_up_play_poker_and_agree_a_rematch(visitor):
    kit = sign_up(visitor(), "kit")
    link = open_table(kit, "Quick")
    lou = visitor(**DESKTOP, timezone_id="Asia/Tokyo")
    lou.goto(link)
    lou.get_by_role("link", name="Sign up instead").click()
    fill_in_sign_up(lou, "lou")
    expect(lou.locator("#play")).to_contain_text("4 cards and you’re out")
    expect_live(kit, lou)
    expect(lou.locator(".clock")).to_contain_text("JST")

    first, second = in_turn_order(kit, lou)
    expect(first).to_have_title(re.compile(r"^\(1\) Your turn"))
    pick(first, "Two pair", "K", "7")
    expect(first.locator("#read-back")).to_have_text("Two kings and two sevens")
    send(first)
    expect(second.locator("#play")).to_contain_text("Two kings and two sevens")
    expect(second).to_have_title(re.compile(r"^\(1\) Your turn"))
    type_bid(second, "bluff")
    press(second.locator(".options"), "Bullshit!")
    expect(second.locator("#send [name=move]")).to_have_value("call")
    type_bid(second, "KK")
    expect(second.locator("#problem")).to_contain_text("Two kings does not beat two kings and two")
    type_bid(second, "queens")
    press(second, "Three queens")
    send(second)
    expect(second.locator("#status")).to_contain_text("2 of 2")
    call_or_raise(second)
    expect(first.locator("#play")).to_contain_text("Three queens")
    assert fits_the_screen(kit)

    resign(lou)
    expect(kit.locator("#result h1")).to_have_text("You win!")
    expect(lou.locator("#result h1")).to_have_text("kit wins")
    press(kit, "Rematch")
    press(lou, "Accept kit’s rematch")
    expect(kit.locator(".status")).to_contain_text("Round 1")


def test_two_people_meet_in_the_lobby_and_finish_a_duel(regular):
    ada, bo = regular(), regular()
    bo.goto("/lobby")
    expect_live(bo)
    open_table(ada, "Duel", duel_health=4)
    bo.get_by_role("link", name="Liars Duel").filter(has_text=name_of(ada)).click()
    press(bo, "Take a seat")
    expect_live(ada, bo)

    first, second = in_turn_order(ada, bo)
    press(first, "8")
    press(first, "2 tokens")
    send(first)
    expect(first.locator(".track li:nth-child(8) .near i")).to_have_count(2)
    expect(second.locator(".track li:nth-child(8) .far i")).to_have_count(2)
    assert fits_the_screen(ada)
    results = play_to_the_end(ada, bo)
    assert results == ["A draw", "A draw"] or results[0] == "You win!"
    expect(ada.locator("#announcer")).to_contain_text("called “DRAW!”")


def test_a_match_against_a_bot_with_javascript_off(visitor):
    page = sign_up(visitor(**PHONE, java_script_enabled=False), "max")
    press(page.get_by_role("group", name="Liar’s Poker against a bot"), "Easy")
    table = page.url
    page.locator("#talk-sheet summary").click()
    page.get_by_label("Message").fill("No scripts here")
    press(page, "Send")
    expect(page.locator("#chat-lines")).to_contain_text("No scripts here")
    page.goto(table)

    def my_turn_or_the_end():
        if not page.locator("#picker, #result").count():
            page.get_by_role("link", name="Look for new moves").click()
            page.wait_for_load_state()
        return page.locator("#picker, #result").count()

    wait_for(my_turn_or_the_end, "the bot")
    type_bid(page, "four aces")
    expect(page.locator("#read-back")).to_have_text("Four aces")
    send(page)
    while wait_for(my_turn_or_the_end, "the bot") and not page.locator("#result").count():
        call_or_raise(page)
    expect(page.locator("#result h1")).to_have_text(re.compile("You win!|Shy Sue easy bot wins"))


# Every bid that the script's tree leads to from this turn's flags: its code, words and cards.
_EVERY_BID = """async () => {
  const { follow, flagsOf } = await import("/static/bid-tree.js");
  const flags = flagsOf(JSON.parse(document.getElementById("picker").dataset.turn).legal);
  function reach({ pick }) {
    const { bid, answers } = follow(pick, flags);
    return bid ? [[bid.code, bid.words, bid.cards]] : answers.flatMap(reach);
  }
  return JSON.stringify(reach({ pick: "" }));
}"""
# What a picker says, and what its controls would send, in the page or in the server's own HTML.
_AS_DRAWN = """(html) => {
  const page = html ? new DOMParser().parseFromString(html, "text/html") : document;
  const parts = page.querySelectorAll("#choices *, #send > :not([name^=csrf]), #send i");
  const drawn = (each) => [each.className, each.value, each.dataset.face, each.textContent];
  return [...parts].map((each) => drawn(each).join().replace(/\\s/g, ""));
}"""


def expect_to_fit(page):
    """Every control is the size of a thumb, and lies whole in a dock that needs no scrolling."""
    dock = page.locator(".dock").bounding_box()
    assert dock["height"] <= 232
    assert page.evaluate("document.documentElement.scrollHeight") <= 664
    controls = page.locator(".dock :is(button, input):visible").evaluate_all(
        """(all, top) => all.map((each) => {
          const { x, y, width, height } = each.getBoundingClientRect();
          const isOnTop = each.contains(document.elementFromPoint(x + width / 2, y + height - 2));
          const isWhole = each.localName === "input" || each.scrollWidth <= each.clientWidth;
          const isInReach = y >= top && (isOnTop || each.form.id === "send");
          return Math.min(width, height) >= 44 && isWhole && isInReach;
        })""",
        dock["y"],
    )
    assert set(controls) == {True}


def test_the_script_takes_the_servers_steps_at_a_full_table_with_no_request(seated):
    rules = {"start_cards": 4, "board": 5}
    page = next(seated(8, "1x5", rules=rules, coach=True))
    game = set_up("poker", rules, 8)
    assert sorted(json.loads(page.evaluate(_EVERY_BID))) == sorted(
        [code, capitalised(game.words(code)), list(faces(game, code))]
        for code in raises("1x5", 37, True, False)
    )

    requests, move = [], page.locator("input[type=hidden][name=move]")
    page.on("request", lambda request: "/updates" in request.url or requests.append(request.url))
    for tapped, code in (
        ("call", "call"),
        ("", ""),
        ("full-house", ""),
        ("", ""),
        ("straight-flush", ""),
        ("straight-flush.12", ""),
        ("straight-flush.12.A", ""),
        ("straight-flush.12.A.S", "sflush12:AS"),
    ):
        page.locator(f'#choices button[value="{tapped}"]').dispatch_event("click")
        assert move.input_value() == code
        served = page.request.get(page.url, params={"pick": tapped}).text()
        assert page.evaluate(_AS_DRAWN, "") == page.evaluate(_AS_DRAWN, served)
        expect_to_fit(page)
    assert requests == []
    send(page)


def test_a_choice_lasts_as_long_as_its_position_and_so_does_an_order(seated):
    mover, waiter, leaver = seated(3, rules={"start_cards": 4})
    move = mover.locator("[name=move]")

    waiter.get_by_text("Leave a standing order").click()
    press(waiter, "Pick the raise")
    pick(waiter, "High card")
    expect_to_fit(waiter)
    # The opener bids three high at least.
    expect(waiter.locator(".options button").first).to_have_text("4")
    pick(waiter, BACK, "Pair", "K")
    expect_to_fit(waiter)
    press(waiter, "Set the order")
    expect(waiter.locator("#order summary")).to_contain_text("raise to two kings")
    waiter.locator("#order summary").click()
    waiter.get_by_label("Call this or higher").fill("four aces")

    type_bid(mover, "straight flush in hearts")
    pick(mover, "5 cards", "5 to 9")
    expect(move).to_have_value("sflush5:9H")
    with mover.expect_response("**/updates?*"):
        mover.evaluate("htmx.ajax('GET', location.pathname + '/updates?', { swap: 'none' })")
    expect(move).to_have_value("sflush5:9H")

    token = leaver.locator("[name=csrfmiddlewaretoken]").first.input_value()
    leaver.request.post(f"{leaver.url}/resign", form={"csrfmiddlewaretoken": token})
    for page in (mover, waiter):
        expect_version(page, 2)
    assert (move.input_value(), mover.get_by_label("Type your move").input_value()) == ("", "")
    expect(mover.locator("#read-back")).to_have_count(0)
    assert waiter.get_by_label("Call this or higher").input_value() == ""


def tap_without_scrolling(control):
    expect(control).to_be_in_viewport(ratio=1)
    control.tap()


def test_three_pages_lead_from_a_link_to_a_first_bid(visitor, regular):
    friend = regular()
    link = open_table(friend, "Classic")
    invitation = f"{name_of(friend)} invites you to play"
    newcomer, pages = visitor(**SMALL_PHONE), []
    newcomer.on("domcontentloaded", lambda page: pages.append(page.url))

    newcomer.goto(link)
    expect(newcomer.locator("h1")).to_have_text(invitation)
    expect(newcomer.get_by_role("img", name="You bid three kings")).to_be_in_viewport(ratio=1)
    expect(newcomer.locator("main .primary")).to_have_count(1)
    tap_without_scrolling(newcomer.get_by_role("link", name="Sign up instead"))

    expect(newcomer.get_by_text(invitation)).to_be_in_viewport(ratio=1)
    expect(newcomer.locator("main input:visible")).to_have_count(3)
    for label, typed in {"Name": "ned", "Email": "ned@example.org", "Password": PASSWORD}.items():
        newcomer.get_by_label(label).fill(typed)
    tap_without_scrolling(newcomer.get_by_role("button", name="Sign up and sit down"))

    expect_live(friend, newcomer)
    if in_turn_order(friend, newcomer)[0] is friend:
        expect(newcomer.get_by_text("While you wait for your turn")).to_be_visible()
        call_or_raise(friend)
        # Only the opener's first turn is a single move.
        lowest_raise(newcomer).tap()
        send(newcomer)
    lowest_raise(newcomer).tap()
    expect(newcomer.get_by_text("While you wait for your turn")).to_have_count(0)
    send(newcomer)
    expect(friend).to_have_title(re.compile("Your turn"))
    assert len(pages) == 3, pages
