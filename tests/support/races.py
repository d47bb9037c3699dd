import threading
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count

from django.db import connection

from games.rules.errors import Refusal


def race(*actions):
    """Each action's result or refusal. Every read dawdles, so that only a lock keeps them apart."""
    line = threading.Barrier(len(actions))

    def dawdle(execute, *args):
        result = execute(*args)
        time.sleep(0.005)
        return result

    def run(action):
        connection.ensure_connection()
        line.wait()
        try:
            with connection.execute_wrapper(dawdle):
                return action()
        except Refusal as refusal:
            return refusal
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(run, actions))


class Death(BaseException):
    pass


def die_at_each_write(work):
    """Cuts the work short after its first write, then after its second, until it gets through."""
    for fatal in count(1):
        writes = count(1)

        def write_and_die(execute, sql, *args, writes=writes, fatal=fatal):
            result = execute(sql, *args)
            if sql.startswith(("INSERT", "UPDATE")) and next(writes) == fatal:
                raise Death
            return result

        try:
            with connection.execute_wrapper(write_and_die):
                work()
            return
        except Death:
            connection.close()
            yield
