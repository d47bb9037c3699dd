from playwright.sync_api import expect

SENTENCE = "That is too many requests for odds. Try again in a second."
LONGEST_WAIT = "Math.max(...Array.from({length: 50}, () => htmx.config.wsReconnectDelay(20)))"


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


def refuse(route):
    route.fulfill(status=429, content_type="text/plain; charset=utf-8", body=SENTENCE)
