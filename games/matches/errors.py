from django.utils.translation import gettext as _

from games.rules.errors import Refusal


class NotFound(Refusal):
    """Also the answer to an outsider, who may not learn that a private match exists."""

    code = "not_found"

    def __init__(self, message: str = "") -> None:
        super().__init__(message or _("There is no such match, or it is private."))


class Forbidden(Refusal):
    code = "forbidden"


class NotPlaying(Refusal):
    code = "not_playing"


class StaleVersion(Refusal):
    code = "stale_version"


class InvalidInput(Refusal):
    code = "invalid_input"


class TooMany(Refusal):
    code = "too_many"

    def __init__(self, message: str, retry_after: int) -> None:
        super().__init__(message)
        self.retry_after = retry_after
