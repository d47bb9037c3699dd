"""Reads a bid as people type it. Where the text allows several, it gives them all."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import pairwise, product

from games.rules.cards import RANKS, SUIT_NAMES, SUITS
from games.rules.errors import IllegalMove
from games.rules.language import gettext as _
from games.rules.language import ngettext
from games.rules.poker.bids import (
    SHORTEST_RUN,
    Bid,
    flush,
    from_loose_code,
    of_groups,
    straight,
)
from games.rules.typed_bids import Term, groups, normalised, number, terms

_SUIT_WORDS = {
    spelling: suit
    for suit, name in SUIT_NAMES.items()
    for spelling in (name, name.removesuffix("s"), suit.lower())
}
_RUN_WORDS = {"straight", "run", "royal", "sflush"}
_UP_TO = {"to", "through", "thru", "ending", "up", "until"}


def readings(text: str) -> list[Bid]:
    line = normalised(text)
    if bid := from_loose_code(text):
        return [bid]
    line = _without_mixed_suits(line)
    if higher := re.fullmatch(r"(\w+s) up", line):
        return _those_that_hold(_two_pairs_topped_by(terms([higher[1]])))
    line = re.sub(r"\b(straight|flush) of (\w+) (?=ending|up|to)", r"\1 \2 cards ", line)
    line = re.sub(r"\b(straight|sflush|flush)(?=\d)", r"\1 ", line)
    line = re.sub(r"\b(10|[2-9tjqka])([cdh])\b", r"\1 \2", line)
    words = line.split()
    if {*_RUN_WORDS, "flush", *_UP_TO, *_SUIT_WORDS} & set(words):
        return _those_that_hold(_runs_and_flushes(words))
    return _those_that_hold(_groups_or_listed_run(line))


def _without_mixed_suits(line: str) -> str:
    """In "KS KD" the suits do not matter. In "7s 3s" they are no suits, but plurals."""
    card = r"(10|[2-9tjqka])(?: (?=[cdhs][a-z]{4}))?([cdhs])(?:lubs|iamonds|earts|pades)?"
    cards = re.findall(card, line) if re.fullmatch(f"(?:{card} ?)+", line) else []
    ranks = [rank for rank, _suit in cards]
    # Two odd cards are no hand, and "3S KD" must not turn into "3k", which is three kings.
    if len({suit for _rank, suit in cards}) < 2 or len(ranks) == len(set(ranks)) == 2:
        return line
    return "".join(ranks)


def _two_pairs_topped_by(found: Sequence[Term]) -> Iterator[Callable[[], Bid]]:
    for _size, higher in groups(found):
        for lower in RANKS[: RANKS.index(higher)]:
            yield partial(of_groups, (2, higher), (2, lower))


def _those_that_hold(candidates: Iterable[Callable[[], Bid]]) -> list[Bid]:
    """Builds each candidate. If none is a bid, the first one's objection stands."""
    bids, objections = [], []
    for build in candidates:
        try:
            bids.append(build())
        except IllegalMove as objection:
            objections.append(objection)
    if bids:
        return list(dict.fromkeys(bids))
    if objections:
        raise objections[0]
    raise IllegalMove(
        _(
            # Translators: An example must be a bid just as you word it, or stay in English.
            "That does not name a whole hand. "
            "Try “two kings”, “KKK77”, “flush in hearts” or “7 card straight to 5”."
        )
    )


def _groups_or_listed_run(line: str) -> Iterator[Callable[[], Bid]]:
    line, two_pair = re.subn(r"\b(two|2) pairs?\b", "", line)
    # Not translated: it reads English.
    line, full_house = re.subn(r"\b(full house|fullhouse|full|boat)\b", "", line)
    found = terms([word for word in line.split() if word not in ("over", "card", "cards")])
    if run := _listed_run(found):
        yield partial(straight, *run)
        return
    if not (two_pair or full_house):
        whole = list(groups(found))
        for size, rank in whole:
            yield from (partial(of_groups, (n, rank)) for n in ([size] if size else (2, 3, 4)))
        if whole:
            return
    unstated = [(2, 2)] * (not full_house) + [(3, 2)] * (not two_pair)
    for cut in range(1, len(found)):
        for first, second in product(groups(found[:cut]), groups(found[cut:])):
            # "two pair, K 7" names ranks alone, though "K" by itself would be one king.
            ranks_alone = len(found) == 2 and (two_pair or full_house)
            for large, small in unstated:
                sizes = (None, None) if ranks_alone else (first.size, second.size)
                yield partial(
                    of_groups, (sizes[0] or large, first.rank), (sizes[1] or small, second.rank)
                )


def _listed_run(found: Sequence[Term]) -> tuple[int, str] | None:
    """The size and last card of a run that is spelled out, upward or downward."""
    indexes = [RANKS.index(term.rank) for term in found if term.rank and not term.plural]
    if len(indexes) < 3 or len(indexes) < len(found):
        return None
    steps = {(after - before) % len(RANKS) for before, after in pairwise(indexes)}
    if steps == {1}:
        return len(indexes), RANKS[indexes[-1]]
    return (len(indexes), RANKS[indexes[0]]) if steps == {len(RANKS) - 1} else None


def _runs_and_flushes(words: list[str]) -> Iterator[Callable[[], Bid]]:
    named_suits = [_SUIT_WORDS[word] for word in words if word in _SUIT_WORDS]
    if len(set(named_suits)) > 1:
        raise IllegalMove(_("Only a flush has a suit, and it has just one."))
    suited = bool(named_suits or {"flush", "sflush", "royal"} & set(words))
    is_run = bool({*_RUN_WORDS, *_UP_TO} & set(words))
    size, words = _stated_size([word for word in words if word not in _SUIT_WORDS])
    if "royal" in words:
        words = [*words, "ace"]
    if suited and not named_suits and re.fullmatch("(10|[2-9tjqka])s", "".join(words[-1:])):
        named_suits = ["S"]
    suits = named_suits[:1] or SUITS
    found = terms([w for w in words if w not in {*_RUN_WORDS, *_UP_TO, "flush", "from", "high"}])
    names_a_card = "high" in words or (found and words[1:] == ["of"])
    if is_run or _listed_run(found):
        for (length, last), suit in product(_runs(size, found, words), suits if suited else [None]):
            yield partial(straight, length, last, suit)
    elif names_a_card or any(term.size is None for term in found) or len(found) > 1:
        raise IllegalMove(
            # Translators: The example must be a bid just as you word it, or stay in English.
            _("A suit goes only with a flush, which names no rank: try “6 card flush in hearts”.")
        )
    else:
        length = size or (found[0].size if found else None) or SHORTEST_RUN
        yield from (partial(flush, length, suit) for suit in suits)


def _stated_size(words: list[str]) -> tuple[int | None, list[str]]:
    """Takes "7 card" or "7 long" out of the words, or the 7 of "7 straight to 5"."""
    for index, (word, following) in enumerate(pairwise(words)):
        leads = index == 0 and following in _RUN_WORDS and bool(_UP_TO & set(words[2:]))
        if number(word) and (following in ("card", "cards", "long") or leads):
            return number(word), words[:index] + words[index + (1 if leads else 2) :]
    return None, words


def _runs(size: int | None, found: Sequence[Term], words: list[str]) -> list[tuple[int, str]]:
    """Each (size, last card) that the terms may describe."""
    length = size or SHORTEST_RUN
    ranks = [term.rank for term in found if term.rank]
    runs: list[tuple[int, str]] = []
    if listed := _listed_run(found):
        runs = [listed]
    elif not found:
        runs = [(length, last) for last in RANKS]
    elif len(found) == len(ranks) == 1:
        onward = length - 1 if "from" in words else 0
        runs = [(length, RANKS[(RANKS.index(ranks[0]) + onward) % len(RANKS)])]
    elif len(found) == 2 and (last := found[1].rank):
        if first := found[0].rank:
            runs = [(_span(first, last), last)]
            if RANKS.index(first) > RANKS.index(last) and first != "A":
                runs.append((_span(last, first), first))
        if found[0].size and not _UP_TO & set(words):
            runs.append((found[0].size, last))
    if size and runs and all(span != size for span, _last in runs):
        raise IllegalMove(
            ngettext(
                "That run does not have %(count)d card.",
                "That run does not have %(count)d cards.",
                size,
            )
            % {"count": size}
        )
    return [run for run in runs if size in (None, run[0])]


def _span(first: str, last: str) -> int:
    return (RANKS.index(last) - RANKS.index(first)) % len(RANKS) + 1
