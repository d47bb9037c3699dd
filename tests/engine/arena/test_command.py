import os
import pty
import signal
import subprocess
import sys
import termios
from pathlib import Path

import pytest

from games.engine.arena.contest import Contest, rate
from games.engine.arena.tricks import always_call
from games.engine.bots.poker import medium
from games.rules.catalogue import set_up
from liars.cli import main

MANAGE = Path(__file__).parents[3] / "manage.py"


@pytest.fixture
def arena(monkeypatch, capsys):
    def run(line):
        monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "tests.settings")
        monkeypatch.setattr(sys, "argv", ["liars", "arena", *line.split()])
        try:
            main()
        except SystemExit as stop:
            return f"refused: {stop} {capsys.readouterr().err}"
        return capsys.readouterr().out

    return run


def test_it_reports_each_strategy_once_with_its_interval(arena):
    report = arena("medium always-call always-call --matches 29 --rule out_at=4 --seed x")
    game = set_up("poker", {"out_at": 4}, 3)
    sets = list(Contest(game, [medium.choose, always_call, always_call], "x").play(10))
    own, others = rate([each[0] for each in sets]), rate([(1 - each[0]) / 2 for each in sets])
    title, _, *rows = report.splitlines()
    assert title == "Liar’s Poker, Quick: 3 seats, 30 matches, seed x"
    assert [" ".join(row.split()) for row in rows] == [
        "medium {:.1%} {:.1%} to {:.1%}".format(*own),
        "always-call (each) {:.1%} {:.1%} to {:.1%}".format(*others),
    ]


def test_house_rules_are_read_as_people_type_them(arena):
    report = arena("medium medium --matches 2 --rule order=odds --rule wild_twos=True")
    assert report.startswith("Liar’s Poker, True odds: 2 seats")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("hard", "takes 2 to 8 seats. Name a strategy for each."),
        ("hard easy easy --game duel", "takes exactly 2 seats"),
        ("hard expert", "invalid choice: 'expert'"),
        ("hard easy --rule board", "NAME=VALUE"),
        ("hard easy --rule board=2", "board must be 0, 3, 4 or 5"),
        ("hard easy --rule health=9", "is not a house rule here"),
        ("hard easy --matches 0", "from 1 to 100000"),
        ("hard easy --jobs many", "from 1 to 60"),
    ],
)
def test_a_bad_option_is_named(arena, line, cause):
    refusal = arena(line)
    assert refusal.startswith("refused")
    assert cause in refusal


@pytest.mark.slow
def test_it_shows_progress_stores_nothing_and_reports_so_far_on_ctrl_c(tmp_path, request):
    options = ["--game=duel", "--matches=100000", "--jobs=2"]
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    process = subprocess.Popen(
        [sys.executable, MANAGE, "arena", "easy", "easy", *options],
        env=os.environ | {"LIARS_DATA_DIR": str(tmp_path / "data"), "DATABASE_URL": "nonsense"},
        stdout=subprocess.PIPE,
        stderr=terminal,
        start_new_session=True,
        text=True,
        # A shell's background job ignores Ctrl-C, and its children would inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    request.addfinalizer(lambda: process.poll() is None and os.killpg(process.pid, signal.SIGKILL))
    os.close(terminal)
    shown = b""
    while shown.count(b"/100000") < 3:
        shown += os.read(screen, 1000)
    os.killpg(process.pid, signal.SIGINT)
    report = process.communicate(timeout=60)[0]
    shown += os.read(screen, 100_000)
    os.close(screen)
    assert process.returncode == 1
    assert "easy (each)         50.0%" in report
    assert shown.rstrip().endswith(b"stopped early.")
    assert not (tmp_path / "data").exists()
