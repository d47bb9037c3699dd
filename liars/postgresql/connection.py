from typing import Any, Self

import psycopg

_RUNS_BEFORE_PREPARING = 2


class Connection(psycopg.Connection[Any]):
    """Prepares the statements that it repeats, unless a pooler stands before the server.

    A pooler hands each transaction to another server process, which lacks those statements.
    It shows itself by greeting us with a process id of its own making.
    """

    @classmethod
    def connect(cls, *args: Any, **kwargs: Any) -> Self:
        connection = super().connect(*args, **kwargs)
        [(process,)] = connection.execute("SELECT pg_backend_pid()")
        is_direct = process == connection.info.backend_pid
        connection.prepare_threshold = _RUNS_BEFORE_PREPARING if is_direct else None
        return connection
