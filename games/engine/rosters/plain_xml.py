"""Refuses XML that costs far more to parse than its size suggests. No spreadsheet writes it."""

from xml.parsers import expat

_LONGEST_TAG = 256 * 1024
_LONGEST_NAMESPACE = 200
_MOST_NAMES = 2000
_CHUNK = 16 * 1024


def check_plain(xml: bytes) -> None:
    """Raises a ValueError, or expat's own error."""
    names: dict[str, str] = {}
    parser = expat.ParserCreate(namespace_separator="}", intern=names)
    parser.StartDoctypeDeclHandler = _refuse_doctype
    parser.StartNamespaceDeclHandler = _check_namespace
    # expat notes the names only if somebody listens.
    parser.StartElementHandler = lambda name, attributes: None
    parsed = 0
    for start in range(0, len(xml), _CHUNK):
        parser.Parse(xml[start : start + _CHUNK])
        parsed = max(parsed, parser.CurrentByteIndex)
        # expat may read an unfinished tag all over again with each chunk.
        if start - parsed > _LONGEST_TAG:
            # Not translated: the organiser is told only that the workbook is damaged.
            raise ValueError("A tag is too long.")
        if len(names) > _MOST_NAMES:
            # Not translated: the organiser is told only that the workbook is damaged.
            raise ValueError("There are too many different names.")


def _refuse_doctype(*declaration: object) -> None:
    # Not translated: the organiser is told only that the workbook is damaged.
    raise ValueError("A DOCTYPE can give every cell a copy of a huge attribute.")


def _check_namespace(prefix: str | None, uri: str | None) -> None:
    if len(uri or "") > _LONGEST_NAMESPACE:
        # Not translated: the organiser is told only that the workbook is damaged.
        raise ValueError("A namespace is too long, and every name would repeat it.")
