"""Which notice goes, and when."""

from datetime import time

import pytest
from allauth.account.models import EmailAddress

from accounts import relations
from accounts.models import Player
from games import sweep
from games.clocks import DAY, HOUR
from games.lobby import actions as lobby
from games.matches import agreements, chat, heartbeat, presence, turns, vacations
from games.matches.models import Offer
from games.matches.queries import standing_offer
from games.notifications import preferences, sending
from games.notifications.models import Topic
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
