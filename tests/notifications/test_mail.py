from datetime import time
from email import message_from_bytes, policy

import pytest
from django.core.mail import send_mail
from django.test import Client
from django.utils import timezone

from accounts.models import Player
from games.matches import chat
from games.notifications import attempts, sending
from games.notifications.models import Message, Notice
from tests.support import tables
from tests.support.outbox import plain_text, run_at
from tests.support.times import at


def test_it_has_text_and_html_and_the_deadline_in_the_players_zone(ada, bo, adas_turn, mailbox):
    Player.objects.update(time_zone="Europe/Berlin")
    match = adas_turn()
    chat.say(match.pk, bo, "@ada <b>bold</b> & co", at(seconds=1))
    run_at(at(minutes=3))
    (mail,) = mailbox.mails
    html = mail.get_body(["html"]).get_content()
    assert (mail["To"], mail.get_content_type()) == (ada.email, "multipart/alternative")
    for part in (plain_text(mail), html):
        assert "Friday 2 July, 14:00 CEST" in part
        assert f"http://127.0.0.1:8000/m/{match.pk}" in part
    assert "<b>bold</b> & co" in plain_text(mail)
    assert "&lt;b&gt;bold&lt;/b&gt; &amp; co" in html


def test_it_threads_by_match(adas_turn, mailbox):
    adas_turn()
    run_at(at(minutes=2))
    adas_turn(at(hours=9))
    run_at(at(hours=10))
    run_at(at(hours=20))
    turn, other_match, warning = mailbox.mails
    assert turn["References"] == warning["References"] == warning["In-Reply-To"]
    assert turn["References"] != other_match["References"]
    assert turn["Subject"].split("] ")[1] == warning["Subject"].split("] ")[1]
    assert len({mail["Message-ID"] for mail in mailbox.mails}) == 3


def test_one_click_unsubscribes_and_a_get_does_not(adas_turn, mailbox, settings):
    settings.SITE_URL = "https://a-rather-long-name-for-a-site.example"
    adas_turn()
    run_at(at(minutes=2))
    (mail,) = mailbox.mails
    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    header = dict(mail.raw_items())["List-Unsubscribe"].strip()
    path = header.removeprefix(f"<{settings.SITE_URL}").removesuffix(">")
    assert path in plain_text(mail)

    mail_program = Client(enforce_csrf_checks=True)
    assert mail_program.get(path).status_code == 200
    run_at(at(hours=20))
    assert len(mailbox.mails) == 2
    assert mail_program.post(path, {"List-Unsubscribe": "One-Click"}).status_code == 200
    run_at(at(days=1))
    run_at(at(days=2))
    assert [each["To"] for each in mailbox.mails[2:]] == ["bo@example.invalid"]
    assert mail_program.post(f"/unsubscribe/{'0' * 32}").status_code == 404


def test_a_refused_mail_is_tried_again_at_doubling_waits(adas_turn, mailbox):
    adas_turn()
    mailbox.refusing = True
    run_at(at(seconds=120))
    run_at(at(seconds=150))
    mailbox.refusing = False
    run_at(at(seconds=209))
    assert mailbox.mails == []
    run_at(at(seconds=210))
    assert len(mailbox.mails) == 1


@pytest.mark.parametrize(("meanwhile", "mails"), [("moved", 0), ("went to bed", 1)])
def test_a_retry_meets_the_facts_as_they_then_are(ada, adas_turn, mailbox, meanwhile, mails):
    match = adas_turn()
    mailbox.refusing = True
    run_at(at(minutes=2))
    mailbox.refusing = False
    if meanwhile == "moved":
        tables.play(match, "1x9", now=at(minutes=2))
    else:
        Player.objects.update(quiet_from=time(12), quiet_until=time(14))
    run_at(at(minutes=3))
    assert mailbox.mails == []
    run_at(at(hours=2))
    assert sum(mail["To"] == ada.email for mail in mailbox.mails) == mails


def test_a_retry_waits_while_the_site_is_down(adas_turn, mailbox):
    adas_turn()
    mailbox.refusing = True
    run_at(at(minutes=2))
    mailbox.refusing = False
    sending.send_due(lambda: at(hours=1))
    assert mailbox.mails == []
    run_at(at(hours=1))
    assert len(mailbox.mails) == 1


def test_a_mail_that_keeps_failing_is_given_up(db, mailbox):
    mailbox.refusing = True
    send_mail("Hello", "a secret link", None, ["ada@example.org"])
    sending.send_due(timezone.now)
    while due_at := Message.objects.get().due_at:
        sending.send_due(lambda: due_at)
    message = Message.objects.get()
    assert (message.fate, message.attempts) == ("failed", attempts.MOST_ATTEMPTS)
    assert Notice.objects.get().body == ""


def test_without_smtp_mail_is_a_file_and_a_line_in_the_log(db, mailbox, settings, tmp_path, caplog):
    settings.SMTP, settings.MAIL_DIR = None, tmp_path / "mail"
    send_mail("Grüße", "a secret link", None, ["ada@example.org"])
    sending.send_due(timezone.now)
    (path,) = settings.MAIL_DIR.iterdir()
    mail = message_from_bytes(path.read_bytes(), policy=policy.default)
    assert (mail["Subject"], plain_text(mail).strip()) == ("Grüße", "a secret link")
    assert str(path) in caplog.text
    assert Notice.objects.get().body == ""
