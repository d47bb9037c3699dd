"""Keeps work that is tried again and again from filling the log."""

import logging


class FailureLog:
    """One entry for a run of failures. `failure` has a %r for the error."""

    def __init__(
        self, logger: logging.Logger, level: int, failure: str, recovery: str = ""
    ) -> None:
        self.logger, self.level, self.failure, self.recovery = logger, level, failure, recovery
        self.is_failing = False

    def failed(self, error: Exception, with_traceback: bool = False) -> None:
        if not self.is_failing:
            self.logger.log(self.level, self.failure, error, exc_info=with_traceback)
        self.is_failing = True

    def worked(self) -> None:
        if self.is_failing and self.recovery:
            self.logger.info(self.recovery)
        self.is_failing = False
