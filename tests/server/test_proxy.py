"""The repository's Caddyfile in a real Caddy, in front of web processes."""

import re
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

import httpx
import pytest
from websockets.sync.client import connect

from tests.server.commands import with_quick_commands
from tests.support import api_play, compose
from tests.support.site import new_site, wait_for

pytestmark = pytest.mark.slow

# The site, printing whom it takes each request and socket to be from.
TELLING = """
import sys
from django.core.signals import request_started
from liars import asgi, cli

def tell(path, address, scheme):
    sys.stdout.write(f"{path} reached {sys.argv[-1]} from {address} by {scheme}\\n")
    sys.stdout.flush()

def on_request(environ, **_):
    tell(environ["QUERY_STRING"], environ["REMOTE_ADDR"], environ["wsgi.url_scheme"])

async def application(scope, receive, send, site=asgi.application):
    if scope["type"] == "websocket":
        tell(scope["query_string"].decode(), scope["client"][0], scope["scheme"])
    await site(scope, receive, send)

request_started.connect(on_request)
asgi.application = application
cli.main()
"""
FIRST, SECOND, VISITOR = "127.0.0.1", "127.0.0.2", "127.0.0.9"
FORGED = {"X-Forwarded-For": "127.0.0.66", "X-Real-IP": "127.0.0.66", "X-Forwarded-Proto": "http"}


@pytest.fixture(scope="module")
def web(tmp_path_factory, migrated_site):
    folder, command = tmp_path_factory.mktemp("web"), [sys.executable, "-c", TELLING]
    with new_site(folder, command, like=migrated_site, LIARS_URL="https://localhost") as site:
        yield site.start("--no-worker", "--host", FIRST)


@pytest.fixture(scope="module")
def proxy(tmp_path_factory, web):
    folder = tmp_path_factory.mktemp("proxy")
    service = compose.services(folder, LIARS_URL="https://localhost/")["proxy"]
    with compose.running_proxy(service, folder, web.port) as proxy:
        proxy.web_addresses.append(FIRST)
        yield proxy


def told(web, query):
    return re.findall(rf"^{query} reached (\S+) from (\S+) by (\S+)$", web.log, re.MULTILINE)


def open_lobby(port, query, headers, tls=None):
    line = socket.create_connection((FIRST, port), source_address=(VISITOR, 0))
    url = f"{'wss' if tls else 'ws'}://localhost/ws/lobby?{query}"
    with connect(url, sock=line, ssl=tls, origin="https://localhost", additional_headers=headers):
        pass


def test_the_site_sees_the_visitors_own_address_whatever_they_claim(web, proxy):
    with proxy.visitor(VISITOR) as visitor:
        assert visitor.get("/?page", headers=FORGED).status_code == 200
    open_lobby(proxy.port, "socket", FORGED, proxy.tls())
    assert told(web, "page") == [(FIRST, VISITOR, "https")]
    assert told(web, "socket") == [(FIRST, VISITOR, "wss")]


def test_only_a_proxy_is_believed(web):
    claims = {**FORGED, "X-Forwarded-Proto": "https"}
    transport = httpx.HTTPTransport(local_address=VISITOR)
    with httpx.Client(transport=transport, trust_env=False) as visitor:
        # No redirect either, which would loop behind a proxy that does not name the scheme.
        assert visitor.get(f"{web.url}/?bare-page", headers=claims).status_code == 200
    open_lobby(web.port, "bare-socket", claims)
    assert told(web, "bare-page") == [(FIRST, VISITOR, "http")]
    assert told(web, "bare-socket") == [(FIRST, VISITOR, "ws")]


def test_only_the_public_address_is_announced_and_served(web):
    assert "Liars is at https://localhost\n" in web.log
    assert httpx.get(web.url, headers={"Host": "other.example"}, trust_env=False).status_code == 400


def test_visitors_are_sent_to_https_and_their_cookies_stay_there(proxy):
    plain = httpx.get(
        f"http://{FIRST}:{proxy.http_port}/lobby", headers={"Host": "localhost"}, trust_env=False
    )
    assert (plain.status_code, plain.headers["Location"]) == (308, "https://localhost/lobby")
    with proxy.visitor() as visitor:
        form = visitor.get("/accounts/signup/")
        assert form.headers["Strict-Transport-Security"] == "max-age=31536000"
        fields = {"username": "ada", "email": "ada@example.invalid", "password1": "a pair of twos"}
        csrf = {"X-CSRFToken": visitor.cookies["csrftoken"]}
        assert visitor.post("/accounts/signup/", data=fields, headers=csrf).status_code == 302
        secure = {cookie.name: cookie.secure for cookie in visitor.cookies.jar}
    assert secure["sessionid"]
    assert all(secure.values())


@pytest.mark.postgres
def test_a_new_web_process_is_found_and_a_dead_one_loses_no_request(web, proxy):
    second = web.spawn("serve", "--port", str(web.port), "--no-worker", "--host", SECOND)
    (bo,) = web.players("bo")
    proxy.web_addresses.append(SECOND)
    with proxy.visitor() as visitor:

        def reached_both():
            visitor.get("/healthz?spread").raise_for_status()
            return {each[0] for each in told(web, "spread")} == {FIRST, SECOND}

        def open_table(_):
            token = {"Authorization": bo.headers["Authorization"]}
            return visitor.post("/api/v1/matches?table", json={"game": "duel"}, headers=token)

        wait_for(reached_both, "both web processes to be used")
        second.terminate()
        second.wait()
        with ThreadPoolExecutor(3) as threads:
            assert [each.status_code for each in threads.map(open_table, range(6))] == [201] * 6
    assert len(told(web, "table")) == 6


def test_plain_http_needs_no_certificate_and_a_failure_logs_no_secret_link(tmp_path):
    service = compose.services(tmp_path)["proxy"]
    with (
        socket.create_server((FIRST, 0)) as dying,
        compose.running_proxy(service, tmp_path, dying.getsockname()[1]) as proxy,
        ThreadPoolExecutor(1) as threads,
    ):
        proxy.web_addresses.append(FIRST)
        url = f"http://{FIRST}:{proxy.http_port}/m/x?key=hunter2"
        headers = {"Host": "localhost", "Referer": url}
        answer = threads.submit(httpx.post, url, headers=headers, trust_env=False)
        dying.settimeout(30)
        with dying.accept()[0] as line:
            assert line.recv(4096).startswith(b"POST /m/x?key=hunter2 ")
        # It may have been played, so it is not sent again.
        assert answer.result().status_code == 502
        wait_for(lambda: '"status":502' in proxy.log, "the failure to be logged")
        assert "hunter2" not in proxy.log
    assert subprocess.run(proxy.health_check, env=proxy.env).returncode != 0


def test_clocks_stop_while_a_proxy_that_was_there_is_down(tmp_path, migrated_site):
    def deadline():
        return datetime.fromisoformat(ada.get(path).json()["deadline"])

    def clocks():
        return site.run("doctor", "clocks", check=False).stdout

    services = compose.services(tmp_path)
    with compose.running_proxy(services["proxy"], tmp_path, 1) as proxy:
        shipped = services["web"]["environment"]["LIARS_PROXY_CHECK"]
        (url,) = compose.swapped([shipped], "proxy:2020", f"{FIRST}:{proxy.health_port}")
        # Caddy is asked by its name in Docker's network, not by the address that it listens on.
        assert httpx.get(url, headers={"Host": "proxy:2020"}, trust_env=False).text == "ok"
        with new_site(tmp_path, like=migrated_site, LIARS_PROXY_CHECK=url) as site:
            with_quick_commands(site)
            proxy.process.send_signal(signal.SIGSTOP)
            ada, bo = site.start("--no-worker").players("ada", "bo")
            wait_for(lambda: "are running" in clocks(), "a site that never met a proxy to run")
            path = api_play.create(ada, bo)
            proxy.process.send_signal(signal.SIGCONT)
            seen = "from games.matches.models import Heartbeat as H\n"
            seen += "print(H.objects.get().has_seen_proxy)"
            wait_for(lambda: site.shell(seen) == "True\n", "the proxy to answer")
            before = deadline()

            proxy.process.kill()
            proxy.process.wait()
            wait_for(lambda: "the proxy answers at LIARS_PROXY_CHECK" in clocks(), "them to stop")
            assert "ProxyDown" in site.log
            proxy.start()
            wait_for(lambda: (deadline() - before).total_seconds() > 5, "the time to come back")
