"""Nothing from a blocked or suspended player reaches the other, even if it already waits."""

import pytest

from games import player_actions
from games.lobby import actions as lobby
from games.matches import agreements, chat
from games.matches.models import Offer
from games.matches.queries import standing_offer
from games.notifications import actions as notices
from games.notifications import preferences
from tests.support import tables
from tests.support.outbox import plain_text, run_at
from tests.support.times import NOON, at


def offer(ada, bo, match):
    agreements.propose(match.pk, bo, Offer.Kind.CALL_OFF, None, at(seconds=1))


def mention(ada, bo, match):
    chat.say(match.pk, bo, "@ada", at(seconds=1))


def challenge(ada, bo, match):
    tables.open_table(bo, challenged=[ada], now=NOON)


def decline(ada, bo, match):
    lobby.leave(tables.open_table(ada, challenged=[bo], now=NOON).pk, bo, at(seconds=1))


def decline_one_seat(ada, bo, match):
    lobby.leave(tables.open_table(ada, seats=3, challenged=[bo], now=NOON).pk, bo, at(seconds=1))


def cancel(ada, bo, match):
    table = tables.open_table(bo, seats=3, now=NOON)
    lobby.join(table.pk, ada, "", NOON)
    lobby.leave(table.pk, bo, at(seconds=1))


def decline_offer(ada, bo, match):
    agreements.propose(match.pk, ada, Offer.Kind.PAUSE, None, NOON)
    agreements.answer(match.pk, bo, standing_offer(match.pk, NOON).pk, False, at(seconds=1))


def nudge(ada, bo, match):
    notices.nudge(match, bo, NOON)


def news(ada, bo, match):
    notices.tell_news(notices.Kind.LADDER, {ada.pk: "Come"}, "1", "Invited", "", NOON, sender=bo)


def silence(how, ada, bo, now):
    if how == "block":
        player_actions.block(ada, bo, now)
    elif how == "suspend":
        player_actions.suspend(bo, 1, ada, "Rude", now)


def told(mailbox, player):
    return [plain_text(mail) for mail in mailbox.mails if mail["To"] == player.email]


@pytest.mark.parametrize("how", ["neither", "block", "suspend"])
@pytest.mark.parametrize(
    "act",
    [offer, mention, challenge, decline, decline_one_seat, decline_offer, cancel, nudge, news],
)
def test_what_another_player_causes(ada, bo, adas_turn, mailbox, service, act, how):
    preferences.set_webhook(ada, f"{service.url}/hook")
    act(ada, bo, adas_turn(seconds_per_move=900))
    run_at(at(seconds=10))
    silence(how, ada, bo, at(seconds=20))
    run_at(at(minutes=3))
    assert len(told(mailbox, ada)) == len(service.requests) == (how == "neither")


def test_a_mail_that_failed_before_the_block_is_not_tried_again(ada, bo, adas_turn, mailbox):
    offer(ada, bo, adas_turn(seconds_per_move=900))
    run_at(at(seconds=10))
    mailbox.refusing = True
    run_at(at(minutes=3))
    mailbox.refusing = False
    player_actions.block(ada, bo, at(minutes=3))
    run_at(at(minutes=5))
    assert mailbox.mails == []


@pytest.mark.parametrize("how", ["block", "suspend"])
def test_the_end_of_a_pause_and_the_turn_are_still_told(ada, bo, adas_turn, mailbox, how):
    match = adas_turn(seconds_per_move=900)
    agreements.propose(match.pk, ada, Offer.Kind.PAUSE, None, NOON)
    agreements.answer(match.pk, bo, standing_offer(match.pk, NOON).pk, True, NOON)
    silence(how, ada, bo, at(hours=1))
    agreements.propose(match.pk, bo, Offer.Kind.RESUME, None, at(hours=1))
    for minutes in (1, 4, 62):
        run_at(at(hours=1, minutes=minutes))
    ending, turn = told(mailbox, ada)
    assert ("clocks start again" in ending, "offers" in ending) == (True, False)
    assert "It is your turn" in turn


def test_a_ruling_arrives_without_a_blocked_officials_words(ada, bo, cy, mailbox):
    player_actions.block(ada, bo, NOON)
    for player in (ada, cy):
        notices.penalise(player, "1", "Removed", "You are out.", NOON, notices.Reason(bo, "Fool"))
    run_at(at(minutes=3))
    assert "You are out.\n" in told(mailbox, ada)[0]
    assert "You are out. The reason given: “Fool”" in told(mailbox, cy)[0]


def test_a_shorter_second_suspension_gives_the_true_end(ada, bo, mailbox):
    player_actions.suspend(ada, 30, bo, "Rude", NOON)
    run_at(at(minutes=3))
    player_actions.suspend(ada, 1, bo, "Rude again", at(days=2))
    run_at(at(days=2, minutes=3))
    assert "for 28 days: “Rude again” Until Saturday 31 July, 12:00 UTC" in told(mailbox, ada)[1]
