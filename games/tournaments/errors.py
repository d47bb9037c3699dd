from games.rules.errors import Refusal


class WrongTime(Refusal):
    """The tournament is not in a state for it."""

    code = "wrong_time"


class Outdated(Refusal):
    """A ruling would no longer do what its preview showed."""

    code = "outdated"
