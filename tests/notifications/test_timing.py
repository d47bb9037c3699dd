"""Which notice goes, and when."""

import re
from datetime import time

import pytest
import time_machine
from allauth.account.models import EmailAddress

from accounts import relations
from accounts.models import Player
from games import player_actions
from games.engine.clocks import DAY, HOUR
from games.jobs import sweep
from games.lobby import actions as lobby
from games.matches import agreements, chat, heartbeat, officials, pauses, presence, turns, vacations
from games.matches.models import Offer
from games.matches.queries import standing_offer
from games.notifications import preferences, sending
from games.notifications.models import Notice, Topic
from tests.support import tables
from tests.support.outbox import plain_text, run_at
from tests.support.times import NOON, at

POKER = "Liar's Poker with bo"


@pytest.fixture
def new_mail(mailbox):
    """Runs the site at that time, and gives the subjects that arrived."""

    def run(**since_noon):
        before = len(mailbox.mails)
        run_at(at(**since_noon))
        return sorted(mail["Subject"] for mail in mailbox.mails[before:])

    return run


def keep_quiet(start, end):
    Player.objects.update(quiet_from=time(start), quiet_until=time(end))


def choose(player, digest=(), **channels):
    preferences.choose(player, channels, digest, time(8), NOON)


def test_your_turn_after_two_minutes_and_a_warning_at_four_fifths(ada, adas_turn, new_mail):
    match = adas_turn(seconds_per_move=10 * HOUR)
    presence.renew("an open tab", match.pk, ada, at(seconds=100))
    assert new_mail(seconds=119) == []
    assert new_mail(seconds=120) == [f"[Your turn] {POKER}"]
    assert new_mail(hours=8, seconds=-1) == []
    assert new_mail(hours=8) == [f"[2 hours left] {POKER}"]
    assert new_mail(hours=9) == []


def test_a_notice_that_is_no_longer_true_is_dropped(adas_turn, new_mail):
    match = adas_turn()
    assert new_mail(seconds=10) == []
    tables.play(match, "1x6", "1x7", now=at(seconds=60))
    assert new_mail(seconds=179) == []
    assert new_mail(seconds=180) == [f"[Your turn] {POKER}"]


@pytest.mark.parametrize(("clock", "mails"), [(HOUR - 1, 0), (HOUR, 1)])
def test_only_clocks_of_an_hour_or_more_remind(adas_turn, new_mail, clock, mails):
    adas_turn(seconds_per_move=clock)
    assert len(new_mail(minutes=3)) == mails


def test_twenty_matches_coming_due_together_make_one_message(adas_turn, new_mail, mailbox):
    matches = [adas_turn(at(seconds=5 * late)) for late in range(20)]
    assert new_mail(minutes=2) == ["Your turn in 20 matches"]
    assert all(match.pk in plain_text(mailbox.mails[0]) for match in matches)
    assert new_mail(minutes=5) == []
    assert new_mail(hours=19, minutes=12) == ["Time is running low in 20 matches"]
    assert new_mail(hours=23) == []


def test_quiet_hours_postpone_and_gather(adas_turn, new_mail):
    keep_quiet(22, 8)
    adas_turn(at(hours=11))
    assert new_mail(hours=12) == []
    adas_turn(at(hours=15))
    assert new_mail(hours=20, seconds=-1) == []
    assert new_mail(hours=20) == ["Your turn in 2 matches"]


@pytest.mark.parametrize(
    ("starts", "warned", "left"),
    [
        (4, 44, "8 hours"),  # Due at 16:00, so the morning will do.
        (-3.5, 33, "11 hours 30 minutes"),  # Due at 08:30, which would be too late.
        (-10, 28.4, "9 hours 36 minutes"),  # Due at 02:00, with the warning in the afternoon.
    ],
)
def test_a_warning_keeps_out_of_quiet_hours_but_is_never_late(
    adas_turn, new_mail, starts, warned, left
):
    keep_quiet(22, 8)
    adas_turn(at(hours=starts), seconds_per_move=2 * DAY)
    assert len(new_mail(hours=5)) == 1
    assert new_mail(hours=warned, seconds=-1) == []
    assert new_mail(hours=warned) == [f"[{left} left] {POKER}"]


@pytest.mark.parametrize(
    ("starts", "warned", "left"),
    [(9 * 60 + 5, 9 * 60 + 7, "58 minutes"), (9 * 60 + 59, 20 * 60 + 47, "12 minutes")],
)
def test_a_clock_that_the_night_stops_is_warned_of_before_it_too(
    adas_turn, new_mail, starts, warned, left
):
    keep_quiet(22, 8)
    adas_turn(at(minutes=starts), seconds_per_move=HOUR)
    minutes = sorted({starts + 2, 20 * 60, warned - 1, warned})
    told = [(minute, subject) for minute in minutes for subject in new_mail(minutes=minute)]
    assert [each for each in told if "left" in each[1]] == [(warned, f"[{left} left] {POKER}")]


def test_if_the_evening_was_missed_the_warning_breaks_the_quiet(adas_turn, new_mail):
    keep_quiet(22, 8)
    adas_turn(at(hours=-5), seconds_per_move=2 * DAY)
    new_mail(hours=1)
    assert new_mail(hours=37) == [f"[6 hours left] {POKER}"]


def test_the_digest_comes_once_a_day_and_a_warning_skips_it(ada, adas_turn, new_mail):
    choose(ada, digest=list(Topic))
    adas_turn(seconds_per_move=3 * DAY)
    adas_turn(seconds_per_move=5 * HOUR)
    adas_turn(at(hours=3), seconds_per_move=3 * DAY)
    assert new_mail(hours=3, minutes=59) == []
    assert new_mail(hours=4) == [f"[1 hour left] {POKER}"]
    tables.sweep_at(at(hours=5))
    choose(Player.objects.get(username="bo"), match=[])
    assert new_mail(hours=20, seconds=-1) == []
    assert new_mail(hours=20) == [f"Out of time: {POKER}, and 2 more"]


def test_leaving_the_digest_frees_what_waited_for_it(ada, adas_turn, new_mail):
    choose(ada, digest=["turn"])
    adas_turn()
    assert new_mail(hours=1) == []
    preferences.choose(ada, {}, [], time(8), at(hours=2))
    assert new_mail(hours=2) == [f"[Your turn] {POKER}"]


def test_the_daily_list_comes_each_day_on_which_a_turn_waits(ada, bo, adas_turn, new_mail):
    choose(ada, turn=[], daily_list=["email"])
    choose(bo, turn=[])
    assert new_mail(hours=20) == []
    match, _ = (adas_turn(at(days=1), seconds_per_move=14 * DAY) for _ in range(2))
    assert new_mail(days=1, hours=19) == []
    assert new_mail(days=1, hours=20) == ["Your turn in 2 matches"]
    tables.play(match, "1x9", now=at(days=2))
    assert new_mail(days=2) == []
    assert new_mail(days=2, hours=20) == [f"[Your turn] {POKER}"]
    choose(ada, turn=[])
    assert new_mail(days=3, hours=20) == []


def test_no_warning_while_a_vacation_stops_the_clock(ada, adas_turn, new_mail):
    adas_turn()
    new_mail(minutes=2)
    vacations.start(ada, 20, at(hours=19))
    assert new_mail(hours=20) == new_mail(days=3) == []
    vacations.end(ada, at(days=3))
    assert new_mail(days=3, hours=1) == [f"[4 hours left] {POKER}"]


def test_a_vacation_that_will_leave_minutes_is_warned_of_before_it_ends(ada, adas_turn, new_mail):
    adas_turn()
    new_mail(hours=20)
    vacations.start(ada, 1, at(hours=23, minutes=50))
    pauses.retime_matches(ada.pk, lambda: at(hours=23, minutes=50))
    assert new_mail(hours=24) == new_mail(hours=43, minutes=11) == []
    assert new_mail(hours=43, minutes=12) == [f"[10 minutes left] {POKER}"]


def test_a_warning_that_failed_is_not_doubled_by_more_time(bo, adas_turn, new_mail, mailbox):
    match = adas_turn()
    new_mail(minutes=2)
    mailbox.refusing = True
    new_mail(hours=20)
    mailbox.refusing = False
    agreements.give_time(match.pk, bo, match.version, DAY, at(hours=20))
    assert new_mail(hours=21) == []
    assert new_mail(hours=43, minutes=12) == [f"[4 hours 48 minutes left] {POKER}"]


def test_the_end_of_a_site_pause_is_told_to_the_mover(cy, adas_turn, new_mail):
    adas_turn()
    new_mail(minutes=2)
    officials.pause_site(cy, "Moving", at(hours=1))
    officials.resume_site(cy, "Moved", at(days=3))
    pauses.retime_matches(None, lambda: at(days=3))
    assert new_mail(days=3, minutes=2) == [f"[Your turn] {POKER}"]


def agree_to_pause(match, first, second, until=None):
    agreements.propose(match.pk, first, Offer.Kind.PAUSE, until, NOON)
    agreements.answer(match.pk, second, standing_offer(match.pk, NOON).pk, True, NOON)


def test_the_known_end_of_a_pause_is_told_on_time(ada, bo, adas_turn, new_mail):
    agree_to_pause(adas_turn(seconds_per_move=4 * HOUR), ada, bo, until=at(days=1))
    assert new_mail(hours=23, minutes=50) == []
    assert new_mail(days=1, minutes=2) == [f"[Your turn] {POKER}"]


def test_resuming_a_fast_match_is_told_even_if_its_offer_is_withdrawn(
    ada, bo, adas_turn, new_mail, mailbox
):
    match = adas_turn(seconds_per_move=900)
    agree_to_pause(match, ada, bo)
    agreements.propose(match.pk, bo, Offer.Kind.RESUME, None, at(days=2))
    agreements.answer(match.pk, bo, standing_offer(match.pk, NOON).pk, False, at(days=2))
    assert new_mail(days=2, minutes=2) == [f"[Pause ending] {POKER}"]
    assert "start again on Sunday 4 July, 12:00 UTC" in plain_text(mailbox.mails[0])


def test_a_resume_in_quiet_hours_waits_for_the_sleeper(ada, bo, adas_turn, new_mail):
    match = adas_turn(seconds_per_move=900)
    agree_to_pause(match, ada, bo)
    Player.objects.filter(pk=ada.pk).update(quiet_from=time(14), quiet_until=time(23))
    agreements.propose(match.pk, bo, Offer.Kind.RESUME, None, at(hours=3))
    assert new_mail(hours=4) == []
    assert new_mail(hours=11) == [f"[Pause ending] {POKER}"]
    assert tables.deadline(match) == at(hours=14, minutes=15)


def test_an_officials_resume_is_told_on_a_fast_clock_too(cy, adas_turn, new_mail):
    match = adas_turn(seconds_per_move=900)
    officials.pause(match.pk, cy, "Dispute", NOON)
    assert new_mail(hours=1) == []
    officials.resume(match.pk, cy, "Settled", at(hours=6))
    assert new_mail(hours=6, minutes=2) == [f"[Your turn] {POKER}"]


def test_an_offer_is_told_once_however_play_goes_on_and_a_corrected_one_too(
    ada, bo, adas_turn, new_mail
):
    match = adas_turn()
    choose(ada, turn=[])
    choose(bo, turn=[])
    agreements.propose(match.pk, bo, Offer.Kind.PAUSE, at(days=3), NOON)
    new_mail(seconds=3)
    agreements.answer(match.pk, bo, standing_offer(match.pk, NOON).pk, False, at(seconds=30))
    assert new_mail(minutes=4) == []
    agreements.propose(match.pk, bo, Offer.Kind.PAUSE, at(days=4), at(minutes=5))
    assert new_mail(minutes=6) + new_mail(minutes=8) == [f"[Offer] {POKER}"]
    tables.play(match, "1x8", "1x9", now=at(hours=1))
    assert new_mail(hours=2) == new_mail(hours=3) == []


def test_a_stop_that_changed_nothing_repeats_nothing(ada, bo, adas_turn, new_mail):
    match = adas_turn(seconds_per_move=3 * DAY)
    new_mail(minutes=2)
    assert len(new_mail(hours=58)) == 1
    vacations.start(ada, 5, at(hours=59))
    pauses.retime_matches(ada.pk, lambda: at(hours=59))
    new_mail(hours=59, seconds=10)
    vacations.end(ada, at(hours=59, seconds=20))
    assert new_mail(hours=60) == new_mail(hours=61) == []
    agreements.give_time(match.pk, bo, match.version, DAY, at(hours=61))
    assert new_mail(hours=82) == [f"[14 hours left] {POKER}"]


def test_offering_and_withdrawing_fills_no_inbox(ada, bo, adas_turn, new_mail):
    match, told = adas_turn(), []
    new_mail(minutes=2)
    for hour in range(1, 5):
        agreements.propose(match.pk, bo, Offer.Kind.CALL_OFF, None, at(hours=hour))
        told += new_mail(hours=hour, seconds=3) + new_mail(hours=hour, minutes=3)
        answerer, offer = ada if hour == 4 else bo, standing_offer(match.pk, NOON)
        agreements.answer(match.pk, answerer, offer.pk, hour == 4, at(hours=hour, minutes=4))
    assert told == [f"[Offer] {POKER}"]
    assert new_mail(hours=5) == ["[Ended] Liar's Poker with ada"]


def test_a_host_hears_of_a_decline_and_of_a_table_that_expires(ada, bo, new_mail, mailbox):
    lobby.leave(tables.open_table(ada, seats=3, challenged=[bo], now=NOON).pk, bo, NOON)
    assert new_mail(minutes=2) == ["[Declined] Liar's Poker"]
    new_mail(days=7)
    assert new_mail(days=7, minutes=2) == ["[Ended] Liar's Poker"]
    assert "did not fill in time" in plain_text(mailbox.mails[-1])


def test_a_deactivated_player_is_told_nothing_and_their_daily_list_stops(ada, adas_turn, new_mail):
    choose(ada, daily_list=["email"])
    adas_turn()
    Player.objects.update(is_active=False)
    assert new_mail(hours=21) == []
    assert not Notice.objects.exclude(due_at=None).exists()


def test_a_suspension_that_is_lifted_before_it_is_told_is_not(ada, bo, new_mail):
    player_actions.suspend(ada, 7, bo, "A mistake", NOON)
    player_actions.lift_suspension(ada, bo, "Sorry")
    assert new_mail(hours=1) == []


def test_giving_up_quiet_hours_frees_what_they_held(ada, adas_turn, new_mail, pages):
    keep_quiet(11, 20)
    adas_turn()
    assert new_mail(hours=1) == []
    with time_machine.travel(at(hours=2), tick=False):
        pages(ada).post("/accounts/time/")
    assert new_mail(hours=2) == [f"[Your turn] {POKER}"]


def test_an_offer_is_told_and_so_is_the_end_of_its_pause(ada, bo, adas_turn, new_mail, mailbox):
    match = adas_turn()
    new_mail(minutes=2)
    agreements.propose(match.pk, bo, Offer.Kind.PAUSE, None, at(hours=1))
    assert new_mail(hours=1, seconds=3) == []
    assert new_mail(hours=1, minutes=3) == [f"[Offer] {POKER}"]
    assert "bo offers to pause until anyone resumes." in plain_text(mailbox.mails[-1])
    agreements.answer(match.pk, ada, standing_offer(match.pk, NOON).pk, True, at(hours=2))
    assert new_mail(hours=3) == new_mail(days=9) == []
    agreements.propose(match.pk, bo, Offer.Kind.RESUME, None, at(days=9))
    assert new_mail(days=9, minutes=2) == [f"[Your turn] {POKER}"]
    assert "until Sunday 11 July, 12:00 UTC" in plain_text(mailbox.mails[-1])


def test_notices_wait_while_the_site_is_down_and_then_give_the_true_deadline(adas_turn, mailbox):
    adas_turn()
    tables.sweep_at(at(minutes=1))
    sweep.run(lambda: at(days=2))
    sending.send_due(lambda: at(days=2))
    assert mailbox.mails == []
    heartbeat.renew(lambda: at(days=2))
    run_at(at(days=2))
    assert "until Sunday 4 July, 11:59 UTC" in plain_text(mailbox.mails[0])


def test_an_unverified_address_gets_invitations_and_nothing_else(ada, bo, adas_turn, mailbox):
    EmailAddress.objects.update(verified=False)
    adas_turn()
    tables.open_table(bo, game="duel", challenged=[ada], now=NOON)
    run_at(at(minutes=3))
    (mail,) = mailbox.mails
    assert (mail["To"], mail["Subject"]) == (ada.email, "[Challenge] Liars Duel with bo")
    assert "Reminders are off until you confirm" in plain_text(mail)


def test_a_declined_challenge_is_told_only_to_its_host(ada, bo, new_mail, mailbox):
    table = tables.open_table(ada, challenged=[bo], now=NOON)
    new_mail(seconds=10)
    lobby.leave(table.pk, bo, at(seconds=20))
    assert new_mail(minutes=3) == [f"[Ended] {POKER}"]
    assert "Your challenge was declined." in plain_text(mailbox.mails[0])


def test_the_start_and_the_end_are_told_to_whoever_was_not_there(ada, bo, new_mail, mailbox):
    choose(ada, turn=[])
    choose(bo, turn=[])
    match = tables.start(ada, bo, now=NOON)
    tables.start(ada, bots=["easy"], now=NOON)
    assert new_mail(minutes=2) == [f"[Started] {POKER}"]
    turns.resign(match.pk, bo, at(hours=1))
    assert new_mail(hours=2) == [f"[Ended] {POKER}"]
    assert "You won the match." in plain_text(mailbox.mails[-1])


def test_every_timeout_is_told_whatever_the_clock(adas_turn, new_mail, mailbox):
    adas_turn(seconds_per_move=10)
    new_mail(seconds=10)
    assert new_mail(minutes=3) == [f"[Out of time] {POKER}"]
    assert "in round 1, so you are out of the match." in plain_text(mailbox.mails[0])


@pytest.mark.parametrize(
    ("said", "is_told"),
    [
        ("@ADA, well?", True),
        ("Go on @ada.", True),
        ("@adam", False),
        ("me@ada", False),
        ("@bo", False),
    ],
)
def test_a_mention(bo, adas_turn, new_mail, said, is_told):
    match = adas_turn(seconds_per_move=900)
    chat.say(match.pk, bo, said, at(seconds=1))
    assert new_mail(minutes=3) == [f"[Mention] {POKER}"] * is_told


@pytest.mark.parametrize("because", ["answered", "muted"])
def test_a_mention_is_dropped_once_answered_or_muted(ada, bo, adas_turn, new_mail, because):
    match = adas_turn(seconds_per_move=900)
    chat.say(match.pk, bo, "@ada?", at(seconds=1))
    if because == "answered":
        chat.say(match.pk, ada, "Yes", at(seconds=9))
    else:
        relations.add(ada, "mute", bo)
    assert new_mail(minutes=3) == []


@pytest.mark.parametrize(
    ("kind", "ending", "words"),
    [
        ("pause", "declined", "Your offer to pause was declined"),
        ("pause", "a week", "Your offer to pause has expired"),
        ("call_off", "declined", "Your offer to call the match off was declined"),
        ("call_off", "the round", "Your offer to call the match off has expired"),
        ("pause", "withdrawn", None),
        ("pause", "agreed", None),
    ],
)
def test_the_maker_of_an_offer_hears_that_it_came_to_nothing(
    ada, bo, adas_turn, new_mail, mailbox, pages, kind, ending, words
):
    match = adas_turn(seconds_per_move=14 * DAY)
    choose(bo, turn=[])
    agreements.propose(match.pk, bo, kind, None, NOON)
    new_mail(hours=1)
    end = {"days": 7} if ending == "a week" else {"hours": 2}
    if ending == "the round":
        tables.play(match, "call", now=at(**end))
    elif ending != "a week":
        by, offer = bo if ending == "withdrawn" else ada, standing_offer(match.pk, NOON)
        agreements.answer(match.pk, by, offer.pk, ending == "agreed", at(**end))
    assert new_mail(**end, minutes=1) == []
    new_mail(**end, minutes=2)
    told = [plain_text(mail) for mail in mailbox.mails if mail["To"] == bo.email]
    assert [words in each for each in told] == ([True] if words else [])
    with time_machine.travel(at(**end, minutes=3)):
        assert ("Your offer" in pages(bo).get(f"/m/{match.pk}").text) == bool(words)
        assert "Your offer" not in pages(ada).get(f"/m/{match.pk}").text
        chat.say(match.pk, bo, "Very well", at(**end, minutes=3))
        assert "Your offer" not in pages(bo).get(f"/m/{match.pk}").text


def test_a_long_pause_reminds_everyone_ever_less_often(ada, bo, adas_turn, new_mail, mailbox):
    agree_to_pause(adas_turn(), ada, bo)
    told = {
        day: new_mail(days=day) + new_mail(days=day, minutes=2) for day in (6, 7, 8, 14, 21, 28)
    }
    both = ["[Still paused] Liar's Poker with ada", f"[Still paused] {POKER}"]
    assert told == {6: [], 7: both, 8: [], 14: both, 21: [], 28: both}
    assert "since Thursday 1 July, 12:00 UTC. Any player can" in plain_text(mailbox.mails[0])


@pytest.mark.parametrize("private", [True, False])
def test_a_notices_link_asks_for_sign_in_and_returns_to_the_table(
    ada, adas_turn, new_mail, mailbox, client, private
):
    ada.set_password("a quiet saloon")
    ada.save()
    match = adas_turn(private=private)
    new_mail(minutes=2)
    link = re.search(r"/m/\S+", plain_text(mailbox.mails[0]))[0]
    sign_in = client.get(link).url
    assert client.get(link.replace(match.pk, "nosuchID")).url == sign_in.replace(
        match.pk, "nosuchID"
    )
    if not private:
        address = re.escape(sign_in.replace("=/m/", "=%2Fm%2F"))
        assert re.search(rf'{address}">\s*Playing here', client.get(f"/m/{match.pk}").text)
    page = client.post(sign_in, {"login": "ada", "password": "a quiet saloon"}, follow=True)
    assert page.wsgi_request.path == f"/m/{match.pk}"
    assert re.search(r"<h1>\s*Your turn", page.text)
