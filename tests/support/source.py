"""A copy of the source. CI's runs share the checkout, so no test may write in it."""

import re
import shutil

from tests.support.site import ROOT

# Another run may be compiling a module, under a name that is gone a moment later.
_HALF_WRITTEN = shutil.ignore_patterns("*.pyc.*")


def copy_source(folder, *extras):
    """What Docker sees, which is what the wheel is built from, and any extra files or folders."""
    folder.mkdir(parents=True, exist_ok=True)
    shipped = re.findall("^!(.+)", (ROOT / ".dockerignore").read_text(), re.MULTILINE)
    for name in (*shipped, *extras):
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, folder / name, ignore=_HALF_WRITTEN)
        else:
            shutil.copy(ROOT / name, folder / name)
    return folder
