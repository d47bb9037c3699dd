from datetime import UTC, datetime, timedelta
from email import message_from_bytes, policy

import pytest
from allauth.account.models import EmailAddress
from django.core.mail import send_mail
from django.utils import timezone

from accounts.models import Player
from games.lobby import actions as lobby
from games.matches import presence
from games.notifications import sending
from games.notifications.models import Notice
from tests.support import tables

NOON = datetime(2027, 7, 1, 12, tzinfo=UTC)


def run_until(**since_noon):
    now = NOON + timedelta(**since_noon)
    tables.sweep_at(now)
    sending.send_due(lambda: now)


def subjects(mailbox):
    return [mail["Subject"] for mail in mailbox.mails]


def test_your_turn_after_two_minutes_and_a_warning_at_four_fifths(ada, bo, mailbox):
    Player.objects.update(time_zone="Europe/Berlin")
    match = tables.start(ada, bo, seconds_per_move=36_000, now=NOON)
    mover, other = tables.in_turn_order(match)
    presence.renew("an open tab", match.pk, mover, NOON + timedelta(seconds=100))
    run_until(seconds=119)
    assert mailbox.mails == []
    run_until(seconds=120)
    run_until(hours=7, minutes=59)
    assert subjects(mailbox) == [f"Your turn in Liar’s Poker with {other}"]
    assert mailbox.mails[0]["To"] == mover.email
    assert mailbox.last_link() == f"http://127.0.0.1:8000/m/{match.pk}"
    assert "Friday 2 July, 00:00 CEST" in mailbox.mails[0].get_content()
    run_until(hours=8)
    run_until(hours=9)
    assert subjects(mailbox)[1:] == [f"2 hours left to move in Liar’s Poker with {other}"]


def test_a_player_who_moves_in_time_gets_no_mail(ada, bo, mailbox):
    match = tables.start(ada, bo, now=NOON)
    first, _ = tables.in_turn_order(match)
    run_until(seconds=10)
    tables.play(match, "1x3", "1x4", now=NOON + timedelta(seconds=60))
    run_until(seconds=179)
    assert mailbox.mails == []
    run_until(seconds=180)
    assert [mail["To"] for mail in mailbox.mails] == [first.email]


@pytest.mark.parametrize(("clock", "mails"), [(3599, 0), (3600, 1)])
def test_only_clocks_of_an_hour_or_more_send_mail(ada, bo, mailbox, clock, mails):
    tables.start(ada, bo, seconds_per_move=clock, now=NOON)
    run_until(minutes=3)
    assert len(mailbox.mails) == mails


def test_an_unverified_address_gets_no_reminder(ada, bo, mailbox):
    EmailAddress.objects.update(verified=False)
    tables.start(ada, bo, now=NOON)
    run_until(minutes=3)
    assert (mailbox.mails, Notice.objects.get(kind="your_turn").fate) == ([], "dropped")


def test_a_challenge_is_mailed_unless_it_has_been_answered(ada, bo, cy, mailbox):
    tables.open_table(ada, game="duel", challenged=[bo], private=True, now=NOON)
    declined = tables.open_table(ada, seats=3, challenged=[cy], private=True, now=NOON)
    run_until(seconds=10)
    lobby.leave(declined.pk, cy, NOON)
    run_until(minutes=3)
    assert [(m["To"], m["Subject"]) for m in mailbox.mails] == [
        (bo.email, "ada challenges you to Liars Duel")
    ]


def test_a_refused_mail_is_tried_again_later(ada, bo, mailbox):
    tables.start(ada, bo, now=NOON)
    mailbox.refusing = True
    run_until(seconds=120)
    mailbox.refusing = False
    run_until(seconds=149)
    assert mailbox.mails == []
    run_until(seconds=150)
    assert len(mailbox.mails) == 1


def test_a_mail_that_keeps_failing_is_given_up(db, mailbox):
    mailbox.refusing = True
    send_mail("Hello", "a secret link", None, ["ada@example.org"])
    while due_at := Notice.objects.get().due_at:
        sending.send_due(lambda: due_at)
    notice = Notice.objects.get()
    assert (notice.fate, notice.attempts, notice.body) == ("failed", sending.MOST_ATTEMPTS, "")


def test_a_sender_that_dies_loses_no_mail(ada, bo, mailbox):
    tables.start(ada, bo, now=NOON)
    run_until(seconds=10)
    times = iter([NOON + timedelta(minutes=2)])
    with pytest.raises(StopIteration):  # It has leased the row, and gets no further.
        sending.send_due(lambda: next(times))
    run_until(minutes=6)
    assert mailbox.mails == []
    run_until(minutes=7)
    assert len(mailbox.mails) == 1


def test_without_smtp_mail_is_a_file_and_a_line_in_the_log(db, mailbox, settings, tmp_path, caplog):
    settings.SMTP, settings.MAIL_DIR = None, tmp_path / "mail"
    send_mail("Grüße", "a secret link", None, ["ada@example.org"])
    sending.send_due(timezone.now)
    (path,) = settings.MAIL_DIR.iterdir()
    mail = message_from_bytes(path.read_bytes(), policy=policy.default)
    assert (mail["Subject"], mail.get_content().strip()) == ("Grüße", "a secret link")
    assert str(path) in caplog.text
    assert Notice.objects.get().body == ""
