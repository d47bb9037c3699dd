"""What sockets must do without Redis, and once it is back."""

import json
import time

from websockets.sync.client import connect

from tests.faults.record import Move

_PATIENCE_SECONDS = 60


def _open(stack, path, **options):
    url = f"ws://127.0.0.1:{stack.port}{path}"
    return connect(url, proxy=None, open_timeout=_PATIENCE_SECONDS, **options)


def check_a_program_hears_of_its_turns(players):
    match = players.record.left[0]
    table = players.get(players.names[0], f"/matches/{match}")
    mover = table["seats"][table["turn"]]["player"]
    with _open(players.stack, "/ws/turns", additional_headers=players.headers[mover]) as socket:
        told = json.loads(socket.recv(_PATIENCE_SECONDS))["your_turn"]
    assert match in [turn["id"] for turn in told], "A program was not told of its turn."


def check_hints_flow(players):
    """The web process announces a match's start, and the worker its end."""
    host, until = players.names[0], time.monotonic() + _PATIENCE_SECONDS
    with _open(players.stack, "/ws/lobby", origin=players.stack.url) as socket:
        terms = {"game": "poker", "seats": 3, "bots": ["easy"] * 2, "rules": {"out_at": 3}}
        match = players.open_match(host, **terms)
        # On turn, so that no bot moves first and the version is known.
        version = players.stack.wait_for(lambda: _turn(players, host, match), "a turn")
        players.send(Move(match, version, host, "resignation"), "resign")
        for _ in ("start", "end"):
            while json.loads(socket.recv(until - time.monotonic()))["match"] != match:
                pass


def _turn(players, player, match):
    legal = players.get(player, f"/matches/{match}/legal-moves")
    return legal["moves"] and legal["version"]
