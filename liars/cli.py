"""The `liars` command: three processes, the arena, and every Django management command."""

import argparse
import os
import sys

import django
from django.core.management import execute_from_command_line

from games.arena import command as arena
from liars import processes

_MORE = """\
also:
  admin NAME          make a player an admin
  backup FILE         save the whole site to a file, while it runs
  demo                fill an empty site with made-up players and their matches
  doctor [PART...]    check the database, Redis, worker, beat and mail
  invite              print a link that lets somebody sign up
  restore FILE        load a backup
  token NAME...       print a new API token for each player
  verify              replay every match and report any difference
  help                list Django's management commands, which all work here"""


def _port(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= 65535):
        raise argparse.ArgumentTypeError("a port is a number from 1 to 65535")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="liars", epilog=_MORE, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    commands = parser.add_subparsers(dest="command", required=True)
    serve = commands.add_parser("serve", help="migrate, then run the whole site")
    serve.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
    serve.add_argument("--port", default=8000, type=_port, help="default: %(default)s")
    serve.add_argument(
        "--no-worker", action="store_true", help="leave the worker and beat to other processes"
    )
    commands.add_parser("worker", help="run the Celery worker, on Redis")
    commands.add_parser("beat", help="run Celery beat, on Redis")
    arena.add_options(commands.add_parser("arena", help="play bots against each other"))
    return parser


def main() -> None:
    # Not setdefault: the variable may be left over from somebody's other Django project.
    os.environ["DJANGO_SETTINGS_MODULE"] = "liars.settings"
    if sys.argv[1:2] not in ([], ["-h"], ["--help"], ["serve"], ["worker"], ["beat"], ["arena"]):
        execute_from_command_line()
        return
    options = _parser().parse_args(sys.argv[1:] or ["--help"])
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
