from collections.abc import Iterable, Sequence


def table(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    head, *body = (f"| {' | '.join(map(str, row))} |" for row in (heads, *rows))
    return "\n".join([head, "|---" * len(heads) + "|", *body, ""])
