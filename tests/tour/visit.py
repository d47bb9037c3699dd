"""One request of the tour. It changes nothing for the next."""

from contextlib import contextmanager
from dataclasses import dataclass

from django.db import transaction
from django.test import Client, override_settings
from django.test.signals import template_rendered

from tests.tour.taking import Page


@contextmanager
def templates_drawn():
    names = set()

    def note(template, **_):
        names.add(template.name)

    template_rendered.connect(note)
    yield names
    template_rendered.disconnect(note)


@dataclass(frozen=True)
class Visit:
    visitor: str
    path: str
    # With one, the request is a post.
    body: str | None = None
    sign_up: str = "open"

    def page(self, sessions):
        """Where it leads, if that is a whole page."""
        client = Client()
        if self.visitor in sessions:
            client.cookies["sessionid"] = sessions[self.visitor]
        # The response itself lists only what was drawn after the last redirect.
        with (
            templates_drawn() as drawn,
            transaction.atomic(),
            override_settings(SIGN_UP=self.sign_up),
        ):
            response = self._send(client)
            transaction.set_rollback(True)
        if b"<html" not in response.getvalue()[:200]:
            return None
        label = f"{'GET' if self.body is None else 'POST'} {self.path} as {self.visitor}"
        return Page(label, response.request["PATH_INFO"], response.text, list(drawn))

    def _send(self, client):
        if self.body is None:
            return client.get(self.path, follow=True)
        return client.post(self.path, self.body, "application/x-www-form-urlencoded", follow=True)
