from playwright.sync_api import expect

from tests.support.browser import expect_live, open_table, press, sign_up

SENTENCE = "That is too many requests for odds. Try again in a second."
LONGEST_WAIT = "Math.max(...Array.from({length: 50}, () => htmx.config.wsReconnectDelay(20)))"


def test_a_request_that_fails_says_so_keeps_what_was_typed_and_can_be_sent_again(visitor):
    # Chromium reports every refusal as an error, which `visitor` would take for a fault.
    page = sign_up(visitor().context.new_page(), "eli")
    banner = page.locator("#offline")
    open_table(page, "Quick")
    expect_live(page)
    page.clock.install()
    page.locator("summary", has_text="Table talk").click()
    page.get_by_label("Message").fill("Anyone there?")
    page.route("**/chat", lambda route: route.fulfill(status=500), times=2)
    press(page, "Send")
    expect(banner).to_contain_text("could not do that")
    assert sum(banner.bounding_box()[key] for key in ("y", "height")) <= top_of(page, "#status")
    with page.expect_request_finished(lambda request: "/updates" in request.url):
        page.evaluate("window.dispatchEvent(new Event('online'))")
    page.clock.run_for(4000)
    expect(banner).to_be_hidden()
    press(page, "Send")
    expect(banner).to_be_visible()
    press(page, "Send")
    expect(page.locator("#chat-lines")).to_contain_text("Anyone there?")
    assert banner.is_hidden()

    page.goto("/new")
    page.wait_for_function("() => navigator.serviceWorker.controller")
    page.get_by_label("Anyone in the lobby").check()
    page.get_by_label("Seats").select_option("5")
    token = page.locator(".set-up [name=csrfmiddlewaretoken]")

    def fails_with(words):
        page.get_by_role("button", name="Open the table").press("Enter", no_wait_after=True)
        expect(banner).to_contain_text(words)
        expect(page.get_by_label("Seats")).to_have_value("5")
        expect(page.locator(".pending")).to_have_count(0)

    expect(page.locator("#length.htmx-request")).to_have_count(0)
    page.context.set_offline(True)
    fails_with("did not get an answer")
    page.context.set_offline(False)
    token.evaluate("input => (input.value = 'x'.repeat(70000))")
    fails_with("at most 64 KB")
    token.evaluate("input => (input.value = 'x'.repeat(64))")
    fails_with("try once more")
    press(page, "Open the table")
    expect(page.locator(".seat")).to_have_count(5)

    page.goto("/new")
    page.locator(".set-up").evaluate("form => (form.action = '/ladders/new')")
    press(page, "Open the table")
    expect(page.locator("h1")).to_have_text("Only an organiser can start a club")

    page.goto("/ladders/poker?name=a#standings")
    page.get_by_role("searchbox").press("Enter")
    expect(page.locator(".pending")).to_have_count(0)


def test_without_a_service_worker_no_form_ends_on_the_browsers_error_page(visitor):
    page = visitor().context.new_page()
    # As over plain HTTP at any address but this machine's own.
    page.add_init_script("delete Navigator.prototype.serviceWorker")
    page.goto("/accounts/login/")
    name = page.locator("[name=login]")
    name.fill("nobody")
    page.locator("[name=password]").fill("a wrong guess")
    page.route("**/*", lambda route: route.abort("connectionrefused"))
    name.press("Enter")
    expect(page.locator("#offline")).to_contain_text("did not get an answer")
    expect(name).to_have_value("nobody")

    page.unroute("**/*")
    name.press("Enter")
    expect(page.get_by_text("do not match")).to_be_visible()
    page.wait_for_load_state()
    page.goto("/learn")
    page.go_back()
    expect(page.locator("h1")).to_have_text("Sign in")


def test_the_odds_catch_up_once_the_connection_is_back(visitor):
    page = visitor()
    page.goto("/odds/duel")
    before = page.locator("#odds").text_content()
    page.context.set_offline(True)
    page.get_by_role("checkbox").first.press("Space")
    expect(page.locator("#offline")).to_be_visible()
    page.context.set_offline(False)
    expect(page.locator("#offline")).to_be_hidden()
    expect(page.locator("#odds")).not_to_have_text(before)


def test_a_refusal_is_said_above_the_page_and_a_refused_socket_backs_off(visitor):
    page = visitor()
    # Chromium reports every 429 as an error, which `visitor` would take for a fault.
    page = page.context.new_page()
    page.goto("/odds/duel")
    page.route("**/odds/duel?*", refuse, times=1)
    page.get_by_role("checkbox").first.press("Space")
    expect(page.locator("#offline")).to_have_text(SENTENCE)
    expect(page.locator("#odds")).to_be_visible()
    page.get_by_role("checkbox").first.press("Space")
    expect(page.locator("#offline")).to_be_hidden()

    page.goto("/lobby")
    assert page.evaluate(LONGEST_WAIT) > 150_000
    page.context.set_offline(True)
    page.evaluate("window.dispatchEvent(new Event('online'))")
    expect(page.locator("#offline")).to_contain_text("Cannot reach")
    assert page.evaluate(LONGEST_WAIT) <= 10_000


def top_of(page, selector):
    return page.locator(selector).bounding_box()["y"]


def refuse(route):
    route.fulfill(status=429, content_type="text/plain; charset=utf-8", body=SENTENCE)
