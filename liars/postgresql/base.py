from typing import Any

from django.db.backends.postgresql import base
from django.db.backends.utils import CursorWrapper
from psycopg import OperationalError
from psycopg_pool import ConnectionPool


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """In place of CONN_HEALTH_CHECKS, which sleeps twice as long after each dead connection.

        A restart leaves the pool full of those, so a request would run out of time among them.
        """
        connection = super().get_new_connection(conn_params)
        for _ in range(self.pool.max_size if self.pool else 0):
            try:
                ConnectionPool.check_connection(connection)
                break
            except OperationalError:
                # The pool replaces it.
                self.pool.putconn(connection)
                connection = super().get_new_connection(conn_params)
        return connection

    def chunked_cursor(self) -> CursorWrapper:
        """Behind a pooler, `iterator()` can use a server-side cursor only inside a transaction.

        DISABLE_SERVER_SIDE_CURSORS would make a backup load each whole table into memory.
        """
        return super().chunked_cursor() if self.in_atomic_block else self.cursor()
