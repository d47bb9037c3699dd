"""A provider of sign-in on loopback, which plays Discord, Google and an OpenID Connect issuer."""

import base64
import hashlib
import json
import secrets
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

import jwt

from liars import environment

SECRET = "the-secret-of-the-client"
TOKEN = "a-token-that-must-not-be-kept"


def variables(url):
    found = {"LIARS_OIDC_URL": url, "LIARS_OIDC_NAME": "Campus"}
    for name in ("DISCORD", "GOOGLE", "OIDC"):
        found |= {f"LIARS_{name}_CLIENT_ID": "our-site", f"LIARS_{name}_SECRET": SECRET}
    return found


def settings_at(url):
    given = environment.Environment.model_construct(**variables(url))
    return {
        "SOCIALACCOUNT_PROVIDERS": environment.providers(given),
        "ROOT_URLCONF": "tests.support.provider_urls",
    }


class Provider(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.asked = {}
        # Answers by path, in place of the right ones.
        self.faults = {}
        self.knows("1")

    def knows(self, uid, name="sam", address="sam@example.org", verified=True):
        """Who is signed in here, in the words of all three."""
        self.person = {"id": uid, "sub": uid, "username": name, "preferred_username": name}
        self.person |= {"email": address, "verified": verified, "email_verified": verified}
        self.person["family_name"] = "Surname"

    def way_back(self, address):
        """As if the player had agreed."""
        assert address.startswith(f"{self.url}/")
        self.code, self.asked = secrets.token_hex(8), dict(parse_qsl(urlsplit(address).query))
        answer = urlencode({"code": self.code, "state": self.asked["state"]})
        return f"{self.asked['redirect_uri']}?{answer}"

    def tokens(self, form):
        proof = hashlib.sha256(form.get("code_verifier", "").encode()).digest()
        challenge = base64.urlsafe_b64encode(proof).decode().rstrip("=")
        given = (form["code"], form["client_secret"], challenge)
        if given != (self.code, SECRET, self.asked.get("code_challenge", challenge)):
            return {"error": "invalid_grant"}
        claims = self.person | {"iss": self.url, "aud": "our-site", "exp": int(time.time()) + 600}
        self.id_token = jwt.encode(claims, SECRET * 2)
        return {"access_token": TOKEN, "refresh_token": TOKEN, "id_token": self.id_token}

    def configuration(self):
        names = ("authorization_endpoint", "token_endpoint", "userinfo_endpoint", "jwks_uri")
        return {"issuer": self.url} | {name: f"{self.url}/{name.split('_')[0]}" for name in names}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        provider = self.server
        if self.path.startswith("/authorization"):
            # By way of another origin, as a provider that stands in front of others does.
            onward = f"http://localhost:{provider.server_port}/upstream?{urlsplit(self.path).query}"
            self._answer(302, {}, Location=onward)
        elif self.path.startswith("/upstream"):
            self._answer(302, {}, Location=provider.way_back(provider.url + self.path))
        else:
            self._answer(200, provider.person if "user" in self.path else provider.configuration())

    def do_POST(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        self._answer(200, self.server.tokens(form))

    def _answer(self, status, body, **headers):
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(self.server.faults.get(self.path, body)).encode())

    def log_message(self, *args):
        pass


@contextmanager
def running_provider():
    with Provider() as provider:
        threading.Thread(target=provider.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield provider
        finally:
            provider.shutdown()
