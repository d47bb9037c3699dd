import shutil

import pytest

from tests.faults.stack import new_stack
from tests.support.servers import postgres_programs


@pytest.fixture(scope="module")
def stack():
    if not (postgres_programs() and shutil.which("redis-server")):
        pytest.skip("PostgreSQL and Redis are not both installed")
    with new_stack(seconds=400) as stack:
        yield stack
