"""Makes one JavaScript module of several, each of which keeps its own scope."""

import re
from collections.abc import Callable, Iterable

from django.core.exceptions import ImproperlyConfigured

_NAMES = r"\{(?:\s*\w+,)*\s*\w*\s*\}"
_IMPORT = re.compile(rf'^import (?:(?P<names>{_NAMES}) from )?"\./(?P<file>[\w.-]+)";', re.M)
_EXPORT = re.compile(r"^export (?=(?:const|class|function|async function) (\w+))", re.M)
_ANY_OTHER_FORM = re.compile(r"^(?:import|export) .*", re.M)


def link(files: Iterable[str], read: Callable[[str], str]) -> str:
    """The files and all that they import, once each, in the order in which a browser runs them."""
    linked: dict[str, str] = {}

    def add(file: str, importers: tuple[str, ...]) -> None:
        if file in importers:
            raise ImproperlyConfigured(f"Imports form a cycle: {', '.join(importers)}, {file}")
        if file not in linked:
            source = read(file)
            for statement in _IMPORT.finditer(source):
                add(statement["file"], (*importers, file))
            linked[file] = _in_own_scope(file, source)

    for file in files:
        add(file, ())
    return "\n".join(["const modules = {};", *linked.values()])


def _in_own_scope(file: str, source: str) -> str:
    exports = ", ".join(_EXPORT.findall(source))
    body = _IMPORT.sub(_look_up, _EXPORT.sub("", source))
    if other := _ANY_OTHER_FORM.search(body):
        raise ImproperlyConfigured(
            f"{file} may import only by name, and export only functions, constants and classes: "
            f"{other[0]}"
        )
    scope = f"async () => {{\n{body}\nreturn {{ {exports} }};\n}}"
    return f'modules["{file}"] = await ({scope})();'


def _look_up(statement: re.Match[str]) -> str:
    names, file = statement["names"], statement["file"]
    return f'const {names} = modules["{file}"];' if names else ""
