"""docker-compose.yml as Compose resolves it, and its proxy running on loopback."""

import json
import os
import shutil
import socketserver
import ssl
import subprocess
import threading
from contextlib import contextmanager

import httpx
import pytest

from tests.support.site import ROOT, free_port, wait_for


def program(name):
    return shutil.which(name) or pytest.skip(f"{name} is not on the PATH")


def resolve(folder, **settings):
    """Runs `docker compose config`, which needs no engine, with these settings as the .env."""
    env_file = folder / "compose.env"
    env_file.write_text("".join(f"{name}={value}\n" for name, value in settings.items()))
    return subprocess.run(
        [program("docker-compose"), "--env-file", env_file, "config", "--format", "json"],
        cwd=ROOT,
        env={"HOME": str(folder), "COMPOSE_FILE": "docker-compose.yml"},
        capture_output=True,
        text=True,
    )


def services(folder, **settings):
    done = resolve(folder, POSTGRES_PASSWORD="hunter2", **settings)
    assert (done.returncode, done.stderr) == (0, "")
    # Its output is again a Compose file, in which a dollar is doubled.
    return json.loads(done.stdout.replace("$$", "$"))["services"]


def swapped(words, old, new):
    assert any(old in word for word in words), f"{old} is not in {words}"
    return [word.replace(old, str(new)) for word in words]


def health_check(service):
    kind, *command = service["healthcheck"]["test"]
    assert kind == "CMD"
    return command


class _DockerDns(socketserver.BaseRequestHandler):
    """Answers every question with the addresses of the web processes."""

    def handle(self):
        query, sender = self.request
        addresses = list(self.server.addresses)
        header = query[:2] + b"\x85\x80\0\1" + len(addresses).to_bytes(2) + bytes(4)
        question = query[12 : query.index(0, 12) + 5]
        # The question's own name, type A, class IN, no time to live, and four bytes.
        record = b"\xc0\x0c\0\1\0\1\0\0\0\0\0\4"
        answers = b"".join(record + bytes(map(int, each.split("."))) for each in addresses)
        sender.sendto(header + question + answers, self.client_address)


class Proxy:
    def __init__(self, service, folder, web_port, dns):
        self.folder = folder
        self.web_addresses = dns.addresses
        self.http_port, self.port, self.health_port = free_port(), free_port(), free_port()
        (mount,) = (each for each in service["volumes"] if each["type"] == "bind")
        self.command = swapped(service["command"], mount["target"], mount["source"])
        self.health_check = swapped(health_check(service), "2020", self.health_port)
        self.env = {
            **service["environment"],
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "XDG_DATA_HOME": str(folder),
            "PROXY_BIND": "127.0.0.1",
            "PROXY_HTTP_PORT": str(self.http_port),
            "PROXY_HTTPS_PORT": str(self.port),
            "PROXY_HEALTH_PORT": str(self.health_port),
            "PROXY_WEB_PORT": str(web_port),
            "PROXY_RESOLVERS": f"resolvers 127.0.0.1:{dns.server_address[1]}",
            "PROXY_TLS": "tls internal" if "https:" in service["environment"]["LIARS_URL"] else "",
        }

    @property
    def log(self):
        return (self.folder / "proxy.log").read_text()

    def start(self):
        with (self.folder / "proxy.log").open("a") as log:
            self.process = subprocess.Popen(self.command, env=self.env, stdout=log, stderr=log)
        wait_for(lambda: self.process.poll() is not None or self.is_healthy(), "the proxy")
        assert self.process.poll() is None, self.log

    def is_healthy(self):
        return subprocess.run(self.health_check, env=self.env).returncode == 0

    def tls(self):
        wait_for(lambda: "certificate obtained" in self.log, "the proxy's certificate")
        root = self.folder / "caddy/pki/authorities/local/root.crt"
        return ssl.create_default_context(cafile=root)

    def visitor(self, address="127.0.0.1"):
        return httpx.Client(
            base_url=f"https://localhost:{self.port}",
            headers={"Host": "localhost", "Origin": "https://localhost"},
            transport=httpx.HTTPTransport(verify=self.tls(), local_address=address),
            trust_env=False,
            timeout=30,
        )


@contextmanager
def running_proxy(service, folder, web_port):
    program("caddy")
    with socketserver.UDPServer(("127.0.0.1", 0), _DockerDns) as dns:
        dns.addresses = []
        threading.Thread(target=dns.serve_forever, args=[0.05], daemon=True).start()
        proxy = Proxy(service, folder, web_port, dns)
        try:
            proxy.start()
            yield proxy
        finally:
            proxy.process.kill()
            proxy.process.wait()
            dns.shutdown()
