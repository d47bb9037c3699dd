from tests.support import tables
from tests.support.outbox import plain_text, run_at
from tests.support.times import NOON, at


def test_a_turn_and_a_timeout_are_told_for_all_their_rounds(ada, bo, cy, mailbox):
    match = tables.start(ada, bo, cy, rules={"open_rounds": 3}, now=NOON)
    tables.play(match, "1x3", "1x4", "1x3", "1xT", "1x4", "1xT", now=NOON)
    late = match.turn_player

    def told(now):
        mailbox.mails.clear()
        run_at(now)
        return " ".join(plain_text(mail) for mail in mailbox.mails if late.email in mail["To"])

    assert "It is your turn, with a move to make in each open round." in told(at(hours=1))
    tables.let_time_run_out(match)
    assert "with several rounds waiting, so you take two cards." in told(at(hours=25))
