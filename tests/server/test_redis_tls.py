import asyncio

import pytest
import redis
from channels_redis.pubsub import RedisPubSubChannelLayer
from kombu.exceptions import OperationalError

from liars import environment
from liars.celery import make_app
from liars.lib import redis_link
from tests.support.servers import Redis
from tests.support.site import wait_for


def broker(url):
    with make_app().connection_for_write() as connection:
        connection.ensure_connection(max_retries=0)


def channel_layer(url):
    async def send():
        layer = RedisPubSubChannelLayer(hosts=[url])
        try:
            await layer.group_send("group", {})
        finally:
            await layer.flush()

    asyncio.run(send())


def own_link(url):
    with redis_link.client.__wrapped__() as client:
        client.ping()


@pytest.mark.parametrize("connect", [broker, channel_layer, own_link])
def test_the_certificate_and_its_name_are_checked(
    connect, redis_program, tmp_path, certificate, settings, monkeypatch
):
    server = Redis(tmp_path, saves=False, certificate=certificate)

    def reach(host, options=""):
        monkeypatch.setenv("REDIS_URL", f"rediss://{host}:{server.tls_port}/0{options}")
        settings.REDIS_URL = environment.read().REDIS_URL
        wait_for(shakes_hands, "a handshake")

    def shakes_hands():
        """On a busy machine, one can outlast the site's patience."""
        try:
            connect(settings.REDIS_URL)
        except (OperationalError, redis.TimeoutError) as error:
            if "timeout" in str(error).lower():
                return False
            raise
        return True

    server.start()
    try:
        refused = (OperationalError, redis.ConnectionError)
        with pytest.raises(refused, match=r"self.signed certificate"):
            reach("localhost")
        with pytest.raises(refused, match="mismatch"):
            reach("127.0.0.1", f"?ssl_ca_certs={certificate}")
        reach("localhost", f"?ssl_ca_certs={certificate}")
    finally:
        server.stop()
