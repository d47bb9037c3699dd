"""The `liars` command: three processes, the arena, and every Django management command."""

import argparse
import os
import sys

import django
from django.core.management import execute_from_command_line

from games.engine.arena import command as arena
from liars import processes

_PARSED_HERE = ("serve", "worker", "beat", "arena")
# Django parses these. They are listed by hand so that --help needs no settings and no data folder.
_MANAGEMENT = {
    "demo": "fill an empty site with made-up players and their matches",
    "admin": "make a player an admin",
    "invite": "print a link that makes one account",
    "token": "print a new API token for each player named",
    "resetlink": "print a link with which a player chooses a new password",
    "changepassword": "set a player's password, and tell them by mail",
    "reset2fa": "turn two-factor login off for a player who is locked out",
    "doctor": "check the database, Redis, worker, beat, mail and clocks",
    "verify": "replay every match and rating, and report any difference",
    "backup": "save the whole site to a file, while it runs",
    "restore": "load a backup",
    "golive": "say that a restored copy is the real site",
    "migrate": "bring the database up to this release",
    "help": "also list Django's management commands, which all work here",
}


def _port(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= 65535):
        raise argparse.ArgumentTypeError("a port is a number from 1 to 65535")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="liars", epilog="`liars COMMAND --help` gives a command's options."
    )
    commands = parser.add_subparsers(
        title="commands", metavar="COMMAND", dest="command", required=True
    )
    serve = commands.add_parser("serve", help="migrate, then run the whole site")
    serve.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
    serve.add_argument("--port", default=8000, type=_port, help="default: %(default)s")
    serve.add_argument(
        "--no-worker", action="store_true", help="leave the worker and beat to other processes"
    )
    for name, summary in _MANAGEMENT.items():
        commands.add_parser(name, help=summary)
    commands.add_parser("worker", help="run the Celery worker, on Redis")
    commands.add_parser("beat", help="run Celery beat, on Redis")
    arena.add_options(commands.add_parser("arena", help="play bots against each other"))
    return parser


def main() -> None:
    # Not setdefault: the variable may be left over from somebody's other Django project.
    os.environ["DJANGO_SETTINGS_MODULE"] = "liars.settings"
    arguments = sys.argv[1:] or ["--help"]
    if arguments == ["help"]:
        _parser().print_help()
    elif arguments[0] == "help" and arguments[1] in _PARSED_HERE:
        arguments = [arguments[1], "--help"]
    if arguments[0] not in ("-h", "--help", *_PARSED_HERE):
        execute_from_command_line()
        return
    options = _parser().parse_args(arguments)
    if options.command == "arena":
        arena.run(options)
        return
    if options.command == "serve":
        host = f"[{options.host}]" if ":" in options.host else options.host
        os.environ["_LIARS_LISTENING"] = f"http://{host}:{options.port}"
    django.setup()
    if options.command == "serve":
        processes.serve(options.host, options.port, with_worker=not options.no_worker)
    else:
        processes.run_alone(options.command)
