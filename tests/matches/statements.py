from contextlib import contextmanager

from django.db import connection


@contextmanager
def statements_run():
    """On PostgreSQL, Django's own capture has no SQL for a statement that was built once."""
    seen = []

    def note(execute, sql, *rest):
        seen.append(sql)
        return execute(sql, *rest)

    with connection.execute_wrapper(note):
        yield seen
