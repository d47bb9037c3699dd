"""Programs that play through the API, and try again as a real one would."""

import time

import httpx

from tests.faults.record import Move, Span
from tests.support.site import GIVE_ADDRESSES

HOUR = 3600
SHORT_CLOCK = 10
QUICK_POKER = {"game": "poker", "rules": {"out_at": 4}}
_RETRY_SECONDS = 0.3
_MAKE_PLAYERS = f"""
from django.core.management import call_command
call_command("token", "--create", "--organiser", *{{}})
{GIVE_ADDRESSES}
"""


class Players:
    def __init__(self, stack, record, count):
        self.stack, self.record = stack, record
        self.thinking_seconds = 0.25
        self.names = [f"player{number}" for number in range(count)]
        made = stack.run("shell", "--no-imports", "-c", _MAKE_PLAYERS.format(self.names))
        assert made.returncode == 0, made.stderr
        self.headers = {
            name: {"Authorization": f"Bearer {token}"}
            for name, token in zip(self.names, made.stdout.split(), strict=True)
        }

    def ask(self, player, method, path, **options):
        """The first answer that does not call for another try."""
        while True:
            wait = _RETRY_SECONDS
            try:
                answer = self.stack.http.request(
                    method, f"/api/v1{path}", headers=self.headers[player], **options
                )
            except httpx.TransportError:
                self.record.retried.append("no answer")
            else:
                if answer.status_code < 500 and answer.status_code != 429:
                    return answer
                self.record.retried.append(str(answer.status_code))
                wait = int(answer.headers.get("Retry-After", 0)) or wait
            self.stack.sleep(wait, f"an answer to {method} {path}")

    def get(self, player, path):
        return _body(self.ask(player, "GET", path))

    def post(self, player, path, **options):
        return _body(self.ask(player, "POST", path, **options))

    def open_match(self, host, *guests, **terms):
        """If an answer is lost, a second table is opened, and the first stays as it is."""
        match = self.post(host, "/matches", json=terms)["id"]
        for guest in guests:
            answer = self.ask(guest, "POST", f"/matches/{match}/join")
            assert answer.status_code in (200, 409), answer.text
        return match

    def play_out(self, match, anyone, rng):
        """Moves for each person at the table in turn, and waits for the bots."""
        self.record.played.append(match)
        table = self.get(anyone, f"/matches/{match}")
        while table["status"] == "playing":
            self.stack.sleep(self.thinking_seconds * rng.uniform(0.5, 1.5), f"match {match} to end")
            seat = table["seats"][table["turn"]]
            moved = not seat["bot"] and self._move(match, seat["player"], rng)
            table = moved or self.get(anyone, f"/matches/{match}")

    def _move(self, match, player, rng):
        legal = self.get(player, f"/matches/{match}/legal-moves")
        if not (moves := legal["moves"]):
            return None
        code = "call" if "call" in moves and rng.random() < 0.7 else rng.choice(moves)
        body = {"version": legal["version"], "move": code}
        return self.send(Move(match, legal["version"], player, code), "moves", json=body)

    def send(self, move, route, **options):
        """The match after it. None if it came too late, or had arrived on an earlier try."""
        self.record.sent.add(move)
        answer = self.ask(move.player, "POST", f"/matches/{move.match}/{route}", **options)
        if answer.status_code == 409:
            return None
        table, now = _body(answer), time.time()
        self.record.acknowledged.append(move)
        self.record.move_times.append(Span(now - answer.elapsed.total_seconds(), now))
        return table


def _body(answer):
    assert answer.is_success, f"{answer.request.url} answered {answer.status_code}: {answer.text}"
    return answer.json()
