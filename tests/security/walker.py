"""Makes one request as one visitor, sees what it did, and undoes it."""

import re
from string import Template
from urllib.parse import urlsplit

from django.apps import apps
from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.test import Client

from tests.security import policy
from tests.security.cases import CHANGES, SIGN_IN, SIGNS_IN_OR_OUT

CSRF_TOKEN = "t" * 32
FROM_OUR_PAGE = {"Origin": "http://testserver", "X-CSRFToken": CSRF_TOKEN}
_SHOW_THE_DECK = ("/rules/", "/odds", "/learn/")
_WRITE = re.compile(r'(?:INSERT (?:OR IGNORE )?INTO|UPDATE|DELETE FROM) "?(\w+)')


class Walker:
    def __init__(self, world):
        self.world = world
        self.client = Client(enforce_csrf_checks=True)
        # Throttles count in a table that is no model's, and so is not compared.
        models = apps.get_models(include_auto_created=True)
        self.models = {model._meta.db_table: model for model in models}
        self.rows = {model: _rows_of(model) for model in models}

    def fill(self, text):
        return Template(text).substitute(self.world.names)

    def credentials(self, case, visitor):
        """Headers that say who is asking."""
        if case.is_api:
            token = self.world.tokens.get(visitor)
            return {"Authorization": f"Bearer {token}"} if token else {}
        return self.cookies(visitor) | FROM_OUR_PAGE

    def cookies(self, visitor):
        session = self.world.sessions.get(visitor)
        return {"Cookie": f"csrftoken={CSRF_TOKEN}" + f"; sessionid={session}" * bool(session)}

    def send(self, method, case, headers):
        """The response, with `answer` in the words of the tables, and `sent`."""
        path, body, written = self.fill(case.path), self.fill(case.body), set()
        if method == "GET" and body and not case.is_api:
            # Many views read the query as well as the body, and must not act on it.
            path, body = f"{path}{'&' if '?' in path else '?'}{body}", ""
        kind = "application/json" if case.is_api else "application/x-www-form-urlencoded"

        def note_writes(execute, sql, *more):
            written.update(_WRITE.findall(sql))
            return execute(sql, *more)

        self.client.cookies.clear()
        with transaction.atomic():
            with connection.execute_wrapper(note_writes):
                response = self.client.generic(method, path, body, kind, headers=headers)
            models = [self.models[table] for table in written & self.models.keys()]
            response.changed = [each for each in models if _rows_of(each) != self.rows[each]]
            transaction.set_rollback(True)
        response.sent, response.answer = f"{path} {body}", _answer(response)
        response.whole = f"{response.headers} {response.getvalue().decode()}"
        return response

    def visit(self, method, case, visitor, **headers):
        """Whatever the answer, it must keep the policy, and every secret."""
        response = self.send(method, case, self.credentials(case, visitor) | headers)
        who = f"{method} {case} as {visitor}"
        assert policy.breaches(response) == [], who
        for name in self.secrets_in(response):
            if name.endswith("hand") and case.path.startswith(_SHOW_THE_DECK):
                continue
            secret = self.world.secrets[name]
            has_its_key = secret.key and secret.key in response.sent
            assert visitor in secret.known_to or has_its_key, f"{who} shows {name}"
        return response

    def secrets_in(self, response):
        """Other than those that the request itself held."""
        return {
            name
            for name, secret in self.world.secrets.items()
            if any(
                text in response.whole and text not in response.sent for text in secret.spellings
            )
        }


def _rows_of(model):
    if model is Session:
        signed_in = {
            row.pk: row.get_decoded().get("_auth_user_id") for row in Session.objects.all()
        }
        return {key: player for key, player in signed_in.items() if player}
    return list(model._base_manager.order_by("pk").values_list())


def _answer(response):
    if response.changed:
        return SIGNS_IN_OR_OUT if response.changed == [Session] else CHANGES
    goes_to = urlsplit(response.get("Location", "")).path
    return SIGN_IN if goes_to in ("/accounts/login/", "/admin/login/") else response.status_code
