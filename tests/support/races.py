import threading
import time
from concurrent.futures import ThreadPoolExecutor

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
