from playwright.sync_api import expect

from tests.support.browser import DESKTOP, expect_live, follow, name_of, press, sign_in
from tests.support.site import wait_for

ROSTER = "Club night\r\n\r\nName;User name\r\nAda L;ADA\r\nBo B;bo\r\nCy C;cy\r\n"


def wait_until_ratings_verify(site):
    """A worker replays the ledger a moment after a ruling."""
    sound = "Every rating is as its results give"
    wait_for(lambda: sound in site.run("verify", check=False).stdout, "the ratings to verify")


def test_a_ladders_match_its_rating_and_a_ruling_reach_an_open_page(site, visitor):
    laid = site.shell("from tests.browser.regulars import lay_ladder; lay_ladder()")
    *sessions, token = laid.split()
    boss, seeker = (sign_in(visitor(), site, session) for session in sessions)
    seeker.goto("/")
    seeker.get_by_role("link", name="Rated").click()
    expect(seeker.locator("#about")).to_contain_text("The ladder matched these players up")
    expect_live(seeker)

    match = seeker.url.rpartition("/")[2]
    opponent = {"Authorization": f"Bearer {token}"}
    expect(boss.request.post(f"/api/v1/matches/{match}/resign", headers=opponent)).to_be_ok()
    expect(seeker.locator("#rating")).to_contain_text("Why you got +20.0")

    boss.goto(f"/m/{match}/rating")
    boss.get_by_label("Reason").fill("A test match")
    press(boss, "Void the result")
    expect(seeker.locator("#rating")).to_contain_text("This result was voided")
    wait_until_ratings_verify(site)


def test_an_organiser_runs_a_swiss_whose_pages_keep_up(site, regular):
    """tests/web/test_organiser_journey.py goes on to correct a result."""
    boss = regular(**DESKTOP)
    boss.goto("/")
    site.run("token", "--organiser", name_of(boss))
    dee = regular("dee")
    dee.goto("/")
    players = dict(
        zip(("ada", "bo", "cy", "dee"), site.players("ada", "bo", "cy", "dee"), strict=True)
    )

    def resign(name):
        stage = players[name].get("/tournaments/winter-open").json()["stages"][-1]
        (table,) = (each for each in stage["tables"] if name in each["players"])
        players[name].post(f"/matches/{table['matches'][0]}/resign").raise_for_status()

    follow(boss, "Tournaments")
    follow(boss, "New tournament")
    boss.get_by_label("Name", exact=True).fill("Winter Open")
    boss.get_by_label("Rated on").select_option("poker")
    boss.get_by_text("Deadlines, absences and review").click()
    boss.get_by_label("Review pairings").check()
    boss.get_by_label("Players expected").fill("4")
    boss.get_by_label("Players expected").blur()
    expect(boss.locator("#length")).to_contain_text("With 4 players: 2 stages")
    press(boss, "Create it, and add players")
    file = {"name": "club.csv", "mimeType": "text/csv", "buffer": ROSTER.encode("utf-16")}
    boss.get_by_label("A spreadsheet of players").set_input_files(file)
    press(boss, "Check the list")
    expect(boss.locator(".figures")).to_have_text("To be entered3")
    press(boss, "Add these players")

    press(dee, "Menu")
    follow(dee, "Tournaments")
    dee.get_by_role("link", name="Winter Open").click()
    press(dee, "Enter")
    expect(dee.get_by_text("You have entered")).to_be_visible()
    expect_live(dee)

    follow(boss, "On to the start")
    press(boss, "Start now with 4 players")
    follow(boss, "Review the pairings")
    boss.get_by_text("Swap two players").click()
    boss.get_by_label("This player").select_option("bo")
    boss.get_by_label("And this one").select_option("cy")
    boss.get_by_label("Reason").fill("ada and cy share a kitchen")
    press(boss, "Swap")
    expect(boss.get_by_text("Swapped.")).to_be_visible()
    press(boss, "Publish, and start the matches")
    expect(dee.locator("#your-part .row")).to_contain_text("cy")
    expect(boss.locator("#holdups li")).to_have_count(2)
    expect_live(boss)

    boss.get_by_text("Tell every player something").click()
    boss.get_by_label("An announcement").fill("Good luck")
    resign("bo")
    expect(boss.locator("#holdups li")).to_have_count(1)
    press(boss, "Nudge")
    expect(boss.locator("#holdups")).to_contain_text("Nudged")
    press(boss, "Send it")
    expect(dee.get_by_text("Good luck")).to_be_visible()
    resign("cy")
    follow(boss, "Review the pairings")
    press(boss, "Publish, and start the matches")

    resign("ada")
    resign("bo")
    expect(dee.locator(".podium .gold")).to_contain_text("dee")
    assert dee.evaluate("document.documentElement.scrollWidth") <= 390
    wait_until_ratings_verify(site)
