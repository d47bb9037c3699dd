"""The interface that the site plays every game through, and the turn-taking that they share."""

import random
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import islice, takewhile
from typing import ClassVar, NamedTuple

from games.rules import house_rules
from games.rules.cards import Card
from games.rules.errors import AlreadyOut, IllegalMove, InvalidRules, OutOfTurn
from games.rules.house_rules import HouseRule, PresetRules, Rules
from games.rules.language import Phrase, Text, ngettext, pgettext
from games.rules.language import gettext as _
from games.rules.phrasing import in_quotes, listed, quoted
from games.rules.state import (
    CALL,
    ROUNDS_REMEMBERED,
    Deal,
    Ending,
    OpenRound,
    Outcome,
    PlacedBid,
    RoundResult,
    SeatView,
    ShownRound,
    Standing,
    State,
    Step,
)
from games.rules.typed_bids import Word, check_length, folded, hear
from games.rules.vocabulary import Rewrites


class Choice(NamedTuple):
    """One answer on the way to naming a bid. A question's answers are listed by `order`."""

    asks: Text
    # The same in every language, and without a full stop.
    key: str
    says: Text
    order: int

    @property
    def question(self) -> str:
        return str(self.asks)

    @property
    def label(self) -> str:
        return str(self.says)


class Meaning(NamedTuple):
    """What typed words say. It is the same whatever is legal."""

    # Every move that the words fit.
    moves: tuple[str, ...]
    # The keys of the picker's answers that all those moves share.
    pick: tuple[str, ...] = ()
    # Whether to ask which of them was meant, rather than have the bid finished in the picker.
    # There may be just one, if it took a guess to hear it.
    asks: bool = False

    @property
    def move(self) -> str | None:
        """None unless the words name one whole move."""
        return self.moves[0] if len(self.moves) == 1 and not self.asks else None


_LONGEST_LIST = 8
_EXAMPLES = 3
# By game and language.
_phrasebooks: dict[tuple[str, str], Mapping[str, Sequence[str]]] = {}


class Game(ABC):
    """One game, under one table's house rules."""

    key: ClassVar[str]
    title: ClassVar[Phrase]
    # A line for whoever chooses between the games, and the suit symbol that stands for this one.
    summary: ClassVar[Phrase]
    emblem: ClassVar[str]
    # Stored with each match, so that a change of rules can leave older matches as they were.
    version: ClassVar[int]
    seat_counts: ClassVar[range]
    house_rules: ClassVar[tuple[HouseRule, ...]]
    # At least one, the standard rules first. No two games share a key.
    presets: ClassVar[Mapping[str, PresetRules]]
    # Lowest card first.
    deck: ClassVar[tuple[Card, ...]]
    call_name: ClassVar[Phrase]
    polite_call_name: ClassVar[Phrase]
    # The code of a bid to suggest to whoever is not understood.
    example_bid: ClassVar[str]
    # The game's own words for typed moves, beyond those in `vocabulary`.
    jargon: ClassVar[Rewrites] = {}

    board_size = 0
    open_rounds = 1
    ends_at_first_out = False
    two_can_draw = False
    wild_cards: frozenset[Card] = frozenset()

    def __init__(self, rules: Rules, seat_count: int) -> None:
        if seat_count not in self.seat_counts:
            raise InvalidRules(self._seats_taken())
        self.seat_count = seat_count
        self.rules = house_rules.complete(self.house_rules, rules)

    def _seats_taken(self) -> str:
        fewest, most = self.seat_counts[0], self.seat_counts[-1]
        if fewest == most:
            sentence = ngettext(
                "%(game)s takes exactly %(most)d seat.",
                "%(game)s takes exactly %(most)d seats.",
                most,
            )
        else:
            sentence = ngettext(
                "%(game)s takes %(fewest)d to %(most)d seat.",
                "%(game)s takes %(fewest)d to %(most)d seats.",
                most,
            )
        return sentence % {"game": self.title, "fewest": fewest, "most": most}

    @property
    def unusual_rules(self) -> list[str]:
        return house_rules.unusual(self.house_rules, self.rules)

    def start(self, opener: int) -> State:
        return State.before_deal((self._first_standing(),) * self.seat_count, opener)

    def deal(self, state: State, rng: random.Random) -> Deal:
        cards = iter(rng.sample(self.deck, len(self.deck)))
        hands = tuple(tuple(islice(cards, standing.cards)) for standing in state.seats)
        return Deal(hands, tuple(islice(cards, self.board_size)))

    def begin_round(self, state: State, deal: Deal) -> State:
        """Gives the deal to the oldest round that waits for one."""
        round = state.undealt
        assert round is not None
        piles = (*deal.hands, deal.board)
        sizes = [*(standing.cards for standing in state.seats), self.board_size]
        distinct = set(self.deck).intersection(card for pile in piles for card in pile)
        if [len(pile) for pile in piles] != sizes or len(distinct) != sum(sizes):
            # Not translated: only a programmer can meet it.
            raise ValueError(f"The deal of round {round.number} does not fit the table.")
        return state.with_round(replace(round, deal=deal))

    def deal_all(self, state: State, rng: random.Random) -> State:
        """Deals every round that waits for it, each from a full deck."""
        while state.undealt:
            state = self.begin_round(state, self.deal(state, rng))
        return state

    def view(self, state: State, seat: int | None, round: OpenRound | None = None) -> SeatView:
        """Of an open round: by default, the one that must be answered next."""
        round = round or (state.round if state.rounds else None)
        if round is None or round.deal is None:
            return SeatView(seat, None, (), state.seats, state.round_number, None, (), state.shown)
        return SeatView(
            seat=seat,
            hand=None if seat is None else round.deal.hands[seat],
            board=round.deal.board,
            seats=tuple(map(Standing.holding, state.seats, round.deal.hands)),
            round_number=round.number,
            turn=None if state.undealt else state.next_in(round),
            bids=round.bids,
            shown=state.shown,
        )

    def legal_moves(self, view: SeatView) -> list[str]:
        """Raises, lowest first, then the call. Empty off turn."""
        if view.turn is None or view.turn != view.seat:
            return []
        return self._raises(view) + ([] if self._why_no_call(view) else [CALL])

    def check(self, view: SeatView, move: str) -> None:
        """Raises the refusal that this move would meet, if any."""
        if view.turn is None or view.turn != view.seat:
            raise OutOfTurn(_("It is not your turn."))
        if move != CALL:
            self._check_raise(view, move)
        elif reason := self._why_no_call(view):
            raise IllegalMove(reason)

    def play(self, state: State, seat: int, move: str) -> Step:
        """In the round that must be answered next."""
        self.check(self.view(state, seat), move)
        round = state.round
        moved = replace(state.seats[seat], has_moved=True, missed_last_turn=False)
        state = state.with_seat(seat, moved)
        if move != CALL:
            raised = replace(round, bids=(*round.bids, PlacedBid(seat, move)))
            return self._hand_on(Step(state.with_round(raised)))
        assert round.deal is not None
        called = ShownRound(round.deal, round.bids)
        state = replace(state.without(round), shown=(*state.shown, called)[-ROUNDS_REMEMBERED:])
        return self._hand_on(self._settle_call(state, called, seat))

    def time_out(self, state: State) -> Step:
        """The result is that of the round to be answered next. The others are thrown in."""
        if state.turn is None:
            raise OutOfTurn(_("Nobody is on the clock."))
        thrown_in = state.without(*state.rounds)
        return self._hand_on(self._settle_timeout(thrown_in, state.turn, len(state.waiting)))

    def resign(self, state: State, seat: int) -> Step:
        """The result is that of the round to be answered next. The others are thrown in."""
        if seat not in state.still_in:
            raise AlreadyOut(_("You are already out of this match."))
        after = self._put_out(state.without(*state.rounds), seat, Outcome.RESIGNATION)
        return self._hand_on(Step(after, RoundResult(Ending.RESIGNATION, seat, went_out=seat)))

    def _settle_timeout(self, state: State, late: int, rounds_waiting: int) -> Step:
        no_show = self.seat_count == 2 and not state.seats[late].has_moved
        after = self._put_out(state, late, Outcome.NO_SHOW if no_show else Outcome.TIMEOUT)
        return Step(after, RoundResult(Ending.TIMEOUT, late, went_out=late))

    def _hand_on(self, step: Step) -> Step:
        """Begins the next turn, once no round waits for the mover."""
        state = step.state
        if state.outcome or state.waiting:
            return step
        state = replace(state, mover=state.next_in(state.rounds[0]))
        if len(state.rounds) < self.open_rounds and all(round.bids for round in state.rounds):
            state = state.next_round(state.mover)
        return Step(state, step.result)

    def _put_out(self, state: State, seat: int, outcome: Outcome) -> State:
        state = state.with_seat(
            seat, replace(state.seats[seat], cards=0, place=len(state.still_in))
        )
        if len(state.still_in) == 1 or self.ends_at_first_out:
            lives = {rest: self.lives(state.seats[rest]) for rest in state.still_in}
            return state.finished(outcome, lives)
        opener = state.left_of(seat)
        # Left in play, the leaver's cards would count with nobody to bid on them, and add luck.
        for round in state.rounds:
            state = state.without(round).next_round(opener)
        return state.next_round(opener)

    def read(self, text: str) -> Meaning:
        """Raises IllegalMove, with the cause, if the words fit no move under these house rules."""
        check_length(text)
        if as_worded := self._as_the_site_words_it(folded(text)):
            return self._meaning(as_worded, is_sure=True)
        example = self.words(self.example_bid)
        heard = hear(text, self.jargon, example)
        if not heard.words:
            raise IllegalMove(_("Name the cards, like %(example)s.") % {"example": quoted(example)})
        if moves := [CALL] if heard.is_call else self._read_english(heard.words):
            return self._meaning(moves, heard.is_sure)
        raise IllegalMove(
            _("%(typed)s cannot be read as one move. Try something like %(example)s.")
            % {"typed": quoted(text), "example": quoted(example)}
        )

    def read_bid(self, text: str) -> str:
        """The one bid that the words name. Raises IllegalMove if they name anything else."""
        meaning = self.read(text)
        if CALL in meaning.moves:
            raise IllegalMove(
                _("%(typed)s is a call. Name cards here, like %(example)s.")
                % {"typed": quoted(text), "example": quoted(self.words(self.example_bid))}
            )
        if meaning.move:
            return meaning.move
        if len(meaning.moves) == 1:
            sentence = _("Did you mean %(examples)s? If so, type it that way.")
        else:
            sentence = _("%(typed)s could mean several things. Name one, like %(examples)s.")
        examples = [in_quotes(self.words(code)) for code in meaning.moves[:_EXAMPLES]]
        raise IllegalMove(sentence % {"typed": quoted(text), "examples": listed(examples, "or")})

    def legal_among(self, view: SeatView, meaning: Meaning) -> list[str]:
        """Lowest first. If none of its moves is legal, it raises the refusal that says why."""
        meant = set(meaning.moves)
        if legal := [move for move in self.legal_moves(view) if move in meant]:
            return legal
        opening = replace(view, bids=())
        if len(meant) > 1 and view.standing_bid and meant & set(self.legal_moves(opening)):
            raise IllegalMove(
                _("Whichever way you mean that, it does not beat %(old)s.")
                % {"old": self.words(view.standing_bid.code)}
            )
        self.check(view, meaning.moves[0])
        raise AssertionError("A move that is not listed was not refused.")

    def claimed_cards(self, code: str) -> Sequence[tuple[int, str | None, str | None]]:
        """The cards that picture a bid: so many of a rank, of a suit, or of both."""
        return ()

    def _meaning(self, moves: Sequence[str], is_sure: bool) -> Meaning:
        """A few moves are asked about, unless the picker's next question tells them apart."""
        paths = [[each.key for each in self.choices(move)] for move in moves if move != CALL]
        shared = takewhile(lambda keys: len(set(keys)) == 1, zip(*paths, strict=False))
        pick = tuple(keys[0] for keys in shared)
        if len(moves) == 1:
            return Meaning(tuple(moves), pick, asks=not is_sure)
        is_one_tap_away = all(len(path) == len(pick) + 1 for path in paths)
        return Meaning(tuple(moves), pick, len(moves) <= _LONGEST_LIST and not is_one_tap_away)

    def _as_the_site_words_it(self, text: str) -> Sequence[str]:
        """In the site's language: a call, a whole bid, or an answer that the picker begins with."""
        # Translators: What a player may type to call, with commas between. The words on the
        # call's button and the English words work anyway.
        calls = pgettext("typed", "call, bullshit, liar, draw").split(",")
        if text in map(folded, [*calls, self.call_name, self.polite_call_name]):
            return [CALL]
        # A bid's words tell the language, which plain Python has no other way to ask for.
        key = (self.key, self.words(self.example_bid))
        if key not in _phrasebooks:
            book = defaultdict(list)
            for code in self.every_bid():
                for phrase in {self.words(code), self.choices(code)[0].label}:
                    book[folded(phrase)].append(code)
            _phrasebooks[key] = dict(book)
        return self._under_house_rules(_phrasebooks[key].get(text, ()))

    def _under_house_rules(self, codes: Sequence[str]) -> Sequence[str]:
        """Those of the bids that exist at this table. It may raise the reason why none does."""
        return codes

    @abstractmethod
    def every_bid(self) -> Sequence[str]:
        """The codes of all the bids that any house rules allow."""

    @abstractmethod
    def words(self, code: str) -> str:
        """A bid as it is said aloud."""

    @abstractmethod
    def choices(self, code: str) -> tuple[Choice, ...]:
        """The answers, four at most, that single a bid out in the picker."""

    @abstractmethod
    def is_true(self, deal: Deal, code: str) -> bool:
        """Whether the cards dealt make the bid."""

    @abstractmethod
    def chance(self, view: SeatView, code: str) -> Fraction:
        """The exact chance of the bid, from the cards that the seat sees. It reads no bids."""

    @abstractmethod
    def showdown(
        self, deal: Deal, bids: Sequence[PlacedBid], health: Sequence[int | None]
    ) -> object:
        """Why a called round went as it did, in the form that the game's template shows."""

    @abstractmethod
    def lives(self, standing: Standing) -> int:
        """How far a seat that is still in stands from going out."""

    @abstractmethod
    def _read_english(self, words: Sequence[Word]) -> list[str]:
        """Every bid that fits all of the words, lowest first. It may raise why there is none."""

    @abstractmethod
    def _first_standing(self) -> Standing: ...

    @abstractmethod
    def _raises(self, view: SeatView) -> list[str]: ...

    @abstractmethod
    def _check_raise(self, view: SeatView, code: str) -> None: ...

    @abstractmethod
    def _why_no_call(self, view: SeatView) -> str | None: ...

    @abstractmethod
    def _settle_call(self, state: State, called: ShownRound, caller: int) -> Step:
        """The called round has left the state. The answer has a new one, or the match's end."""
