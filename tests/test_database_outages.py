"""What a request meets while the database is down."""

import pytest
from django.db import OperationalError, connection
from django.test import Client

from accounts import tokens
from tests.support.times import NOON


def failing_with(error):
    def fail(*args):
        raise error

    return connection.execute_wrapper(fail)


@pytest.mark.parametrize(
    ("error", "status", "code", "retry_after"),
    [
        (OperationalError, 503, "service_unavailable", "2"),
        (ZeroDivisionError, 500, "internal_server_error", None),
    ],
)
def test_only_a_database_that_is_down_asks_for_another_try(ada, error, status, code, retry_after):
    client, token = Client(raise_request_exception=False), tokens.issue(ada, "test", NOON)
    browser = Client(raise_request_exception=False)
    browser.force_login(ada)
    with failing_with(error):
        answer = client.get("/api/v1/me", headers={"Authorization": f"Bearer {token}"})
        page = browser.get("/")
    assert answer.json()["code"] == code
    for each in (answer, page):
        assert (each.status_code, each.get("Retry-After")) == (status, retry_after)
    assert "Every move that was accepted is safe" in page.text
