"""Following, muting, blocking and reporting."""

from datetime import timedelta

import pytest
from django.test import TestCase
from django.utils import timezone

from accounts.models import AuditEntry, Player
from games import player_actions
from games.lobby import actions as lobby
from games.matches import chat
from games.matches.errors import Forbidden
from games.matches.models import Match
from games.matches.queries import tables_to_watch
from games.moderation.actions import MOST_OPEN_REPORTS
from games.moderation.models import Report
from tests.support import tables
from tests.support.html import text
from tests.support.outbox import plain_text, run_at
from tests.web.reader import Reader

TABLE = {"preset": "classic", "opponents": "name", "seats": 2, "seconds_per_move": 86400}


def relate(client, other, **change):
    return text(client.post(f"/players/{other}/relation", change, follow=True))


def say(match, player, words):
    chat.say(match.pk, player, words, timezone.now())
    return f"/m/{match.pk}/chat/{match.messages.last().pk}"


def test_followed_players_can_be_invited_with_a_tick(ada, bo, cy, pages):
    client = pages(ada)
    assert "You follow bo." in relate(client, bo, add="follow")
    assert "Players you follow bo" in text(client.get("/new"))
    assert "bo Challenge Unfollow" in text(client.get("/accounts/people/"))
    client.post("/new", TABLE | {"followed": "bo", "name": "@CY, bo"})
    table = tables.view(Match.objects.get(), ada).table
    assert (table.awaited, table.game.seat_count) == (("bo", "cy"), 3)
    relate(client, bo, remove="follow")
    assert "Players you follow" not in text(client.get("/new"))


def test_a_relation_is_changed_only_by_a_post_that_makes_sense(ada, bo, pages):
    client = pages(ada)
    client.get("/players/bo/relation?add=block")
    assert "cannot follow, mute or block yourself" in relate(client, ada, add="block")
    relate(client, bo, add="adore")
    assert not ada.relations.exists()
    away = client.post("/players/bo/relation", {"add": "mute", "next": "//liars.invalid/"})
    assert away.url == "/players/bo"


def test_a_block_stops_challenges_and_new_tables_both_ways(ada, bo, cy, pages):
    challenges = [tables.open_table(bo, challenged=[ada], refereed=each) for each in (False, True)]
    relate(pages(ada), bo, add="block")
    assert [Match.objects.get(pk=each.pk).outcome for each in challenges] == ["declined", ""]
    assert "not taking challenges" in text(pages(bo).post("/new", TABLE | {"name": "ada"}))
    assert "You have blocked bo" in text(pages(ada).post("/new", TABLE | {"name": "bo"}))
    for seated, kept_out in [(ada, bo), (bo, ada)]:
        table = tables.open_table(cy, seats=3)
        lobby.join(table.pk, seated, "", timezone.now())
        assert table.pk in pages(cy).get("/lobby").text
        assert table.pk not in pages(kept_out).get("/lobby").text
        with pytest.raises(Forbidden, match="block"):
            lobby.join(table.pk, kept_out, "", timezone.now())
    relate(pages(ada), bo, remove="block")
    assert tables.start(ada, bo).status == "playing"


@pytest.mark.parametrize("has_sat_down", [True, False])
@pytest.mark.parametrize(
    ("blocker", "blocked", "left"),
    [("ada", "bo", ["ada", "cy"]), ("bo", "ada", ["ada", "cy"]), ("cy", "bo", ["ada", "bo"])],
)
def test_a_block_parts_the_two_at_an_open_table_and_only_a_host_stays(
    ada, bo, cy, pages, blocker, blocked, left, has_sat_down
):
    table = tables.open_table(ada, seats=4, challenged=[bo, cy])
    for guest in [bo, cy] * has_sat_down:
        lobby.join(table.pk, guest, "", timezone.now())
    relate(pages(Player.objects.named(blocker)), blocked, add="block")
    assert [seat.player.username for seat in table.seats.filter(match__status="open")] == left


def test_a_block_takes_back_ones_own_challenge(ada, bo, pages):
    tables.open_table(ada, challenged=[bo])
    relate(pages(ada), bo, add="block")
    assert Match.objects.get().outcome == "cancelled"


@pytest.mark.parametrize("kind", ["mute", "block"])
def test_in_a_running_or_refereed_match_it_only_hides_chat(ada, bo, cy, pages, kind):
    match = tables.start(ada, bo, cy)
    relate(pages(ada), bo, add=kind)
    say(match, bo, "Rude words")
    tables.play(match, "1x3", "1x4", "1x5")
    assert "Rude words" not in pages(ada).get(f"/m/{match.pk}").text
    assert "Rude words" in pages(cy).get(f"/m/{match.pk}").text
    assert tables.start(bo, ada, refereed=kind == "block").status == "playing"


@pytest.mark.parametrize("how", ["block", "suspend"])
def test_a_hosts_forfeit_is_hidden_with_the_host(ada, bo, cy, pages, api, how):
    match = tables.start(bo, ada, rules={"forfeits": {"card": "Rude words"}})
    tables.play(match, "1x3", "call")

    def is_shown_to(player):
        answers = [pages(player).get(f"/m/{match.pk}"), api(player).get(f"/matches/{match.pk}")]
        listed = tables_to_watch(player)[0].game.rules
        return {"Rude words" in words for words in [*(each.text for each in answers), str(listed)]}

    if how == "block":
        relate(pages(ada), bo, add="block")
    else:
        player_actions.suspend(bo, 1, cy, "Rude", timezone.now())
    assert [is_shown_to(each) for each in (ada, bo, cy)] == [{False}, {True}, {how == "block"}]


@pytest.fixture
def reported(ada, bo, cy, pages):
    Player.objects.filter(pk=cy.pk).update(is_moderator=True)
    match = tables.start(ada, bo, private=True)
    for player, words in [(ada, "A secret"), (ada, "Good luck")]:
        say(match, player, words)
    link = say(match, bo, "<i>Rude</i> words")
    assert link in pages(ada).get(f"/m/{match.pk}").text
    assert pages(cy).get(link).status_code == 404
    pages(ada).post(link, {"note": "Insulting"})
    return match


def judge(client, **decision):
    message = {"message": Report.objects.last().message_id, "reason": "Abuse", "days": 0}
    return text(client.post("/moderation", message | decision, follow=True))


def test_only_moderators_see_the_queue_and_little_else_of_the_table(reported, ada, cy, pages):
    assert pages(ada).get("/moderation").status_code == 403
    assert pages(ada).post("/moderation", {"verdict": "removed"}).status_code == 403
    assert "for a moderator" in text(pages(cy).get("/"))
    queue = pages(cy).get("/moderation")
    assert "&lt;i&gt;Rude&lt;/i&gt; words" in queue.text
    assert "Good luck" in queue.text
    assert "Reported by ada: Insulting" in text(queue)
    assert "A secret" not in queue.text


def test_a_dismissal_needs_a_reason_and_leaves_the_message(reported, ada, cy, pages):
    assert "Give a reason" in judge(pages(cy), verdict="dismissed", reason=" ")
    assert "No report is waiting" in judge(pages(cy), verdict="dismissed", days=7)
    assert "already dealt" in judge(pages(cy), verdict="removed")
    assert "Rude" in pages(ada).get(f"/m/{reported.pk}").text
    assert not Player.objects.exclude(suspended_until=None).exists()


def test_nobody_judges_their_own_words(reported, bo, pages):
    Player.objects.update(is_moderator=True)
    assert "Another moderator" in judge(pages(bo), verdict="dismissed")


def test_a_suspended_player_only_finishes_their_matches(reported, ada, bo, cy, pages, api, mailbox):
    waiting, others = tables.open_table(bo), tables.open_table(ada)
    with TestCase.captureOnCommitCallbacks(execute=True):
        judge(pages(cy), verdict="removed", days=7)
    assert "Rude" not in pages(ada).get(f"/m/{reported.pk}").text
    assert Match.objects.get(pk=waiting.pk).outcome == "lapsed"
    client = pages(bo)
    assert "You are suspended until" in text(client.get("/"))
    assert "You are suspended" in text(client.post(f"/m/{reported.pk}/chat", {"text": "Hey"}))
    assert api(bo).post("/matches", {"game": "duel"}).status_code == 403
    assert api(bo).post(f"/matches/{others.pk}/join").status_code == 403
    tables.play(reported, "1x3", "1x4")
    assert reported.version == 3
    assert [entry.by for entry in AuditEntry.objects.all()] == [cy, cy]

    run_at(timezone.now() + timedelta(minutes=3))
    told = [plain_text(mail) for mail in mailbox.mails if mail["To"] == bo.email]
    assert sum("suspended you for 7 days: “Abuse”" in words for words in told) == 1
    pages(cy).post("/moderation", {"pardon": "bo", "reason": "Apologised"})
    assert api(bo).post("/matches", {"game": "duel"}).status_code == 201


def test_reports_are_limited(ada, bo, pages, settings):
    settings.RATE_LIMITS = False
    match, client = tables.start(ada, bo), pages(ada)
    assert "at most 200" in text(client.post(say(match, bo, "Hi"), {"note": "x" * 201}))
    answers = [client.post(say(match, bo, "Hi")) for _ in range(MOST_OPEN_REPORTS + 1)]
    assert "already wait for a moderator" in text(answers[-1])
    assert Report.objects.count() == MOST_OPEN_REPORTS


def test_a_repeated_report_is_refused_unless_it_says_something_new(reported, ada, cy, pages):
    def again(note):
        link = f"/m/{reported.pk}/chat/{reported.messages.last().pk}"
        return text(pages(ada).post(link, {"note": note}, follow=True))

    assert "Your report already waits" in again("Insulting")
    assert "Thank you" in again("And a threat")
    assert "Insulting Reported by ada: And a threat" in text(pages(cy).get("/moderation"))
    judge(pages(cy), verdict="dismissed")
    assert "has already judged your report" in again("")
    assert "Thank you" in again("It quotes my address")
    assert "Reported by ada: It quotes" in text(pages(cy).get("/moderation"))


@pytest.mark.parametrize("is_judged", [False, True])
def test_moderators_are_told_of_a_report_while_it_waits(
    ada, bo, cy, dee, pages, mailbox, is_judged
):
    Player.objects.exclude(pk__in=[ada.pk, dee.pk]).update(is_moderator=True)
    link = say(tables.start(ada, bo, seconds_per_move=900), bo, "Rude words")
    for reporter in (ada, dee):
        pages(reporter).post(link)
    if is_judged:
        judge(pages(cy), verdict="dismissed")
    run_at(timezone.now() + timedelta(minutes=3))
    told = [(mail["To"], "/moderation" in plain_text(mail)) for mail in mailbox.mails]
    assert told == ([] if is_judged else [(cy.email, True)])


def test_after_blocking_the_profile_still_leads_to_their_words(ada, bo, cy, pages):
    link = say(tables.start(ada, bo), bo, "Rude words")
    say(tables.start(cy, bo, private=True), bo, "Said elsewhere")
    relate(pages(ada), bo, add="block")
    reader = Reader(pages(ada), "/players/bo")
    reader.follow("Report")
    assert ("Rude words" in reader.words, "Said elsewhere" in reader.words) == (True, False)
    assert link in [each.attrs.get("href") for each in reader.elements]
    pages(ada).post(link)
    assert Report.objects.get().message.text == "Rude words"


def test_a_player_is_reported_with_their_profile_as_it_was(ada, bo, cy, pages):
    Player.objects.filter(pk=cy.pk).update(is_moderator=True)
    Player.objects.filter(pk=bo.pk).update(about="Rude words")
    assert "Say what is wrong" in text(pages(ada).post("/players/bo/report", {"note": " "}))
    assert "cannot report yourself" in text(pages(bo).post("/players/bo/report", {"note": "Me"}))
    pages(ada).post("/players/bo/report", {"note": "His profile"})
    Player.objects.filter(pk=bo.pk).update(about="Other words")
    queue = text(pages(cy).get("/moderation"))
    assert "Their profile said: Rude words Reported by ada: His profile" in queue
    verdict = {"player": bo.pk, "verdict": "removed", "days": 1, "clear": "on", "reason": "Abuse"}
    assert "No report is waiting" in text(pages(cy).post("/moderation", verdict, follow=True))
    bo.refresh_from_db()
    assert (bo.about, bo.is_suspended(timezone.now()), Report.objects.get().about) == ("", True, "")
