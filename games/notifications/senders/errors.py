from datetime import timedelta


class Undelivered(Exception):
    """Its message is shown to players and admins, so it never holds an address."""

    def __init__(self, problem: str, wait: timedelta = timedelta(0)) -> None:
        super().__init__(problem)
        self.wait = wait


class Rejected(Undelivered):
    """This message will never be taken, though a later one may be."""


class Gone(Rejected):
    """The address will never work again."""

    def __init__(self, problem: str, url: str) -> None:
        super().__init__(problem)
        self.url = url
