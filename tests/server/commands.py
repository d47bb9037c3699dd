"""Runs a site's commands in one lasting process, since starting Django costs over a second."""

import json
import subprocess

_LOOP = """
import contextlib, io, json, sys, traceback
from django.core.management import execute_from_command_line
for line in sys.stdin:
    out, err, status = io.StringIO(), io.StringIO(), 0
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        try:
            execute_from_command_line(["liars", *json.loads(line)])
        except SystemExit as stop:
            status = stop.code
        except Exception:
            status = traceback.print_exc() or 1
    print(json.dumps([status, out.getvalue(), err.getvalue()]), flush=True)
"""


class _Commands:
    def __init__(self, site):
        self.site, self.process = site, None

    def run(self, *args, check=True):
        self.process = self.process or subprocess.Popen(
            [*self.site.command, "shell", "--no-imports", "-c", _LOOP],
            env=self.site.env,
            cwd=self.site.folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        print(json.dumps(args), file=self.process.stdin, flush=True)
        done = subprocess.CompletedProcess(args, *json.loads(self.process.stdout.readline()))
        assert not check or done.returncode == 0, done.stdout + done.stderr
        return done

    def close(self):
        if self.process:
            self.process.kill()
            self.process.communicate()


def with_quick_commands(site):
    """The site's environment is read once, at its first command."""
    commands = _Commands(site)
    site.run = commands.run
    site.clients.append(commands)
    return site
