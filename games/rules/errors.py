from typing import ClassVar


class Refusal(ValueError):
    """A request that changes nothing. Its message is a sentence for the player."""

    code: ClassVar[str]


class IllegalMove(Refusal):
    code = "illegal_move"


class OutOfTurn(Refusal):
    code = "out_of_turn"


class AlreadyOut(Refusal):
    code = "already_out"


class InvalidRules(Refusal):
    code = "invalid_rules"
