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
    """A busy machine may lose any one hint, so it tries until the run's time is up."""
    with _open(players.stack, "/ws/lobby", origin=players.stack.url, max_queue=None) as socket:
        players.stack.wait_for(lambda: _hears_of_a_match(players, socket), "hints to flow")


def _hears_of_a_match(players, socket):
    """The web process announces its start, and the worker its end."""
    host, stack = players.names[0], players.stack
    terms = {"game": "poker", "seats": 3, "bots": ["easy"] * 2, "rules": {"out_at": 3}}
    match = players.open_match(host, **terms)
    # On turn, so that no bot moves first and the version is known.
    version = stack.wait_for(lambda: _turn(players, host, match), "a turn", every=0.3)
    players.send(Move(match, version, host, "resignation"), "resign")
    stack.wait_for(
        lambda: players.get(host, f"/matches/{match}")["status"] == "finished", "bots", every=0.3
    )
    until = time.monotonic() + 2
    try:
        for _ in ("start", "end"):
            while json.loads(socket.recv(max(0, until - time.monotonic())))["match"] != match:
                pass
    except TimeoutError:
        return False
    return True


def _turn(players, player, match):
    legal = players.get(player, f"/matches/{match}/legal-moves")
    return legal["moves"] and legal["version"]
