"""Copies the source, and adds the game of Reds to the copy as docs/architecture.md describes.

python -m tests.third_game.drop_in FOLDER
"""

import shutil
import sys
from pathlib import Path

from tests.support.source import copy_source

HERE = Path(__file__).resolve().parent
REGISTRATION = '    "games.rules.reds.game:Reds",\n'


def drop_in(folder):
    copy_source(folder, "manage.py", "tests")
    shutil.copytree(HERE / "source", folder, dirs_exist_ok=True)
    catalogue = folder / "games/rules/catalogue.py"
    text = catalogue.read_text()
    end = text.index("\n)\n", text.index("_REGISTERED = (")) + 1
    catalogue.write_text(text[:end] + REGISTRATION + text[end:])


if __name__ == "__main__":
    drop_in(Path(sys.argv[1]))
