"""Copies the source, and adds the game of Reds to the copy as docs/architecture.md describes.

python -m tests.third_game.drop_in FOLDER
"""

import shutil
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
REGISTRATION = '    "games.rules.reds.game:Reds",\n'


def drop_in(folder):
    packages = {path.parent.name for path in ROOT.glob("*/__init__.py")}
    for name in packages | {"templates", "tests"}:
        shutil.copytree(ROOT / name, folder / name)
    for name in ("manage.py", "pyproject.toml"):
        shutil.copy(ROOT / name, folder)
    shutil.copytree(HERE / "source", folder, dirs_exist_ok=True)
    catalogue = folder / "games/rules/catalogue.py"
    text = catalogue.read_text()
    end = text.index("\n)\n", text.index("_REGISTERED = (")) + 1
    catalogue.write_text(text[:end] + REGISTRATION + text[end:])


if __name__ == "__main__":
    drop_in(Path(sys.argv[1]))
