from datetime import timedelta


class Undelivered(Exception):
    """Its message is shown to players and admins, so it never holds an address."""

    def __init__(self, problem: str, wait: timedelta = timedelta(0)) -> None:
        super().__init__(problem)
        self.wait = wait


class Gone(Undelivered):
    """The address will never work again."""
