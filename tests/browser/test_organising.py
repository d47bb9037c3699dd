from playwright.sync_api import expect

from tests.support.browser import DESKTOP, expect_live, follow, name_of, press, resign, sign_up
from tests.support.site import wait_for

ROSTER = "Club night\r\n\r\nName;User name\r\nAda L;ADA\r\nBo B;bo\r\nCy C;cy\r\n"


def wait_until_ratings_verify(site):
    """A worker replays the ledger a moment after a ruling."""
    sound = "Every rating is as its results give"
    wait_for(lambda: sound in site.run("verify", check=False).stdout, "the ratings to verify")


def test_a_club_is_set_up_played_and_corrected_from_its_pages(site, regular):
    boss, ada, bo = pages = regular(**DESKTOP), regular(), regular()
    for page in pages:
        page.goto("/")
    site.run("token", "--organiser", name_of(boss))

    follow(boss, "Clubs")
    follow(boss, "New club")
    boss.get_by_label("Name", exact=True).fill("Fridays")
    press(boss, "Start the club")
    ada.goto(boss.get_by_role("textbox", name="The club’s link").input_value())
    boss.get_by_label("Paste names").fill(name_of(bo))
    press(boss, "Check the list")
    press(boss, "Invite them")
    expect(boss.get_by_text("Invited: 1.")).to_be_visible()
    follow(boss, "Club")
    follow(boss, "New ladder")
    boss.get_by_label("Name", exact=True).fill("Friday Club")
    boss.get_by_role("radio", name="Duel").check()
    press(boss, "Create the ladder")

    bo.reload()
    bo.get_by_role("link", name="Fridays").click()
    for page in (ada, bo):
        press(page, "Join the club")
        page.get_by_role("link", name="Friday Club").click()
        press(page, "Find me matches")
        expect(page.get_by_text("Your match starts as soon as")).to_be_visible()
    for page in (ada, bo):
        page.goto("/")
        page.get_by_role("link", name="Rated").click()
    expect(ada.locator("#about")).to_contain_text("The ladder matched these players up")
    expect_live(ada, bo)

    bo.goto("/ladders/friday-club")
    press(bo, "Stop")
    bo.goto(ada.url)
    resign(bo)
    expect(ada.locator("#rating")).to_contain_text("Why you got +20.0")

    follow(boss, "Results")
    boss.get_by_role("link", name=name_of(ada)).click()
    boss.get_by_label("Reason").fill("A test match")
    press(boss, "Void the result")
    expect(ada.locator("#rating")).to_contain_text("This result was voided")
    wait_until_ratings_verify(site)


def test_an_organiser_runs_a_swiss_and_mends_a_result_from_its_pages(site, visitor, regular):
    boss = regular(**DESKTOP)
    boss.goto("/")
    site.run("token", "--organiser", name_of(boss))
    dee = sign_up(visitor(), "dee")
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
    resign("dee")
    follow(boss, "Review the pairings")
    press(boss, "Publish, and start the matches")

    follow(boss, "Pairings")
    boss.get_by_role("navigation", name="Stages").get_by_role("link", name="1").click()
    boss.locator(".pairing", has_text="dee").get_by_role("link", name="Correct").click()
    boss.get_by_label("dee wins", exact=True).check()
    press(boss, "Show what would change")
    expect(boss.locator("#effects")).to_contain_text("1480 → 1520")
    boss.get_by_label("Reason").fill("dee pressed the wrong button")
    press(boss, "Confirm this change")

    resign("ada")
    resign("bo")
    expect(dee.locator(".podium .gold")).to_contain_text("dee")
    assert dee.evaluate("document.documentElement.scrollWidth") <= 390
    follow(dee, "Log")
    expect(dee.get_by_text("dee pressed the wrong button")).to_be_visible()
    wait_until_ratings_verify(site)
