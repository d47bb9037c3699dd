import httpx
from asgiref.sync import async_to_sync

from liars.body_limit import USUAL_LIMIT, BodyLimit
from tests.security import policy


def test_a_refusal_that_comes_before_django_keeps_the_policy():
    async def post():
        async with httpx.AsyncClient(transport=httpx.ASGITransport(BodyLimit(None))) as client:
            return await client.post("http://testserver/new", content=b"x" * (USUAL_LIMIT + 1))

    refusal = async_to_sync(post)()
    assert refusal.status_code == 413
    assert policy.is_strict(refusal.headers["Content-Security-Policy"])
