"""Turns CSV, TSV and pasted text into rows."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from math import inf

from charset_normalizer import from_bytes

from games.engine.rosters.errors import BadRoster, RosterTooLarge, with_advice
from games.engine.rosters.headings import hints_of
from games.engine.rosters.limits import MOST_ROWS, MOST_TOP_ROWS
from games.engine.rosters.rows import Row, cell_of, filled, row_of
from games.rules.language import Phrases, gettext_lazy, ngettext
from games.rules.language import gettext as _
from games.rules.phrasing import in_thousands

# Latin-1 is for the five bytes that Python's Windows-1252 leaves out. With it, any bytes decode.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252", "latin_1"]
_OTHER_FORMATS = Phrases(
    {
        rb"\xd0\xcf\x11\xe0": gettext_lazy(
            "This is an old Office file (.xls, .doc) or a workbook with a password."
        ),
        rb"%PDF-": gettext_lazy("This is a PDF."),
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|\0...ftyp": gettext_lazy(
            "This is an image."
        ),
        rb"\{\\rtf": gettext_lazy("This is an RTF document."),
        rb"(?i)\s*<(?:\?xml|!doctype|html[ >]|table[ >])": gettext_lazy(
            "This is a web page or an XML file."
        ),
    }
)
_SEPARATOR_LINE = re.compile(r'"?sep=([,;\t|])"?[,;\t ]*(?:\r\n?|\n)', re.IGNORECASE)
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)")
# If several fit equally well, the first is taken: values hold commas more often than tabs.
_DELIMITERS = "\t;,"
_SAMPLE_LINES = 5 * MOST_TOP_ROWS
_SAMPLE_LENGTH = 2000


def text_rows(data: bytes) -> list[Row]:
    text = _decoded(data)
    declared = _SEPARATOR_LINE.match(text)
    # Excel hides that line, so it has no row number.
    lines = _LINE.findall(f"{text}\n\n", declared.end() if declared else 0)
    return filled(_rows(lines, declared[1] if declared else _likeliest_delimiter(lines)))


def _decoded(data: bytes) -> str:
    for signature in _OTHER_FORMATS:
        if re.match(signature, data, re.DOTALL):
            raise BadRoster(with_advice(_OTHER_FORMATS[signature]))
    # Some programs pad a file with NULs, or end it with Ctrl-Z.
    text = _in_likeliest_encoding(data).rstrip("\0\x1a")
    if "\0" in text:
        number = len(text[: text.index("\0") + 1].splitlines())
        problem = _("Row %(row)d: a NUL byte, so the file is damaged or not text.")
        raise BadRoster(with_advice(problem % {"row": number}))
    return re.sub("[\x85\u2028\u2029]", "\n", text)


def _in_likeliest_encoding(data: bytes) -> str:
    # Guessing takes emoji for Windows-1252. UTF-16 can pass for UTF-8, but is full of NULs.
    if b"\0" not in data:
        with suppress(UnicodeDecodeError):
            return data.decode("utf-8-sig")
    # The threshold rejects text that does not look like prose, which a roster never does.
    found = from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False)
    return str(found[0])


def _likeliest_delimiter(lines: list[str]) -> str:
    """csv.Sniffer wants rows of one length, which a title or a pasted list does not give."""
    sample = [line[:_SAMPLE_LENGTH] for line in islice(filter(str.strip, lines), _SAMPLE_LINES)]

    def fit(delimiter: str) -> tuple[bool, int, int]:
        records = [next(_reader([line], delimiter)) for line in sample]
        return (
            any(len(hints_of(record)) > 1 for record in records),
            sum(len([value for value in record if value.strip()]) > 1 for record in records),
            sum(len(record) > 1 for record in records),
        )

    return max(_DELIMITERS, key=fit)


def _reader(lines: list[str], delimiter: str, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _rows(lines: list[str], delimiter: str) -> Iterator[Row]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    number, start = 1, 0
    try:
        for record in reader:
            # Only the lenient reader takes `"Lovelace, Ada" <ada@example.org>`, but it would also
            # let a stray quote swallow the rows below.
            if reader.line_num > start + 1:
                next(_reader(lines[start : reader.line_num], delimiter, strict=True))
            if any(record):
                if len(record) - record.count("") > MOST_ROWS:
                    raise RosterTooLarge(
                        ngettext(
                            "Row %(row)d has more than %(count)s value.",
                            "Row %(row)d has more than %(count)s values.",
                            MOST_ROWS,
                        )
                        % {"count": in_thousands(MOST_ROWS), "row": number}
                    )
                cells = ((at, cell_of(value)) for at, value in enumerate(record, 1) if value)
                yield row_of(number, cells, len(record))
            number, start = number + 1, reader.line_num
    except csv.Error as error:
        raise BadRoster(
            _(
                "Row %(row)d: a quotation mark is never closed, or a value is longer than "
                "%(most)s characters."
            )
            % {"row": number, "most": in_thousands(csv.field_size_limit())}
        ) from error
