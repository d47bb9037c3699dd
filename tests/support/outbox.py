"""Runs the outbox at simulated times, and stands in for the push and webhook services."""

import json
import os
import threading
from base64 import urlsafe_b64encode
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import http_ece
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec

from games.notifications import sending
from tests.support import tables


def run_at(now):
    tables.sweep_at(now)
    sending.send_due(lambda: now)


def plain_text(mail):
    return mail.get_body(["plain"]).get_content().replace("\r\n", "\n")


class Browser:
    """The keys of a push subscription, and the only one who can read what is sent to it."""

    def __init__(self, endpoint):
        self.key, self.secret = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        point = self.key.public_key().public_bytes(
            serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
        )
        self.subscription = {
            "endpoint": endpoint,
            "p256dh": urlsafe_b64encode(point).decode().rstrip("="),
            "auth": urlsafe_b64encode(self.secret).decode().rstrip("="),
        }

    def read(self, request):
        return json.loads(
            http_ece.decrypt(request.body, private_key=self.key, auth_secret=self.secret)
        )


class Service(ThreadingHTTPServer):
    """Answers 201, except at the paths in `answers`. One in `hanging` waits to be released."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests, self.answers, self.hanging = [], {}, set()
        self.words = {}
        self.release = threading.Event()

    def at(self, path):
        return [request for request in self.requests if request.path == path]

    def json_at(self, path):
        return [json.loads(request.body) for request in self.at(path)]

    def handle_error(self, request, client_address):
        """A killed sender leaves a broken pipe."""


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.requests.append(
            SimpleNamespace(path=self.path, headers=self.headers, body=body)
        )
        if self.path in self.server.hanging:
            self.server.release.wait(60)
        status, headers = self.server.answers.get(self.path, (201, {}))
        words = self.server.words.get(self.path, "").encode()
        self.send_response(status)
        for name, value in {"Content-Length": str(len(words)), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(words)

    do_GET = do_POST

    def log_message(self, *args):
        pass


@contextmanager
def running_service():
    with Service() as service:
        threading.Thread(target=service.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield service
        finally:
            service.release.set()
            service.shutdown()
