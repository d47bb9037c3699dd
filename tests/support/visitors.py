"""Steps that a visitor takes on the account pages, with mail kept in Django's test outbox."""

import re

from django.core import mail
from django.test import Client

PASSWORD = "a quiet saloon"
NEW_PASSWORD = {"password1": "a new password", "password2": "a new password"}


def sign_up(name, address):
    client = Client()
    client.post("/accounts/signup/", {"username": name, "email": address, "password1": PASSWORD})
    return client


def confirmed(name, address):
    client = sign_up(name, address)
    client.post(last_link())
    return client


def last_link():
    return link_in(mail.outbox[-1].body)


def link_in(text):
    return re.search(r"/accounts/(confirm-email|password/reset/key)/[\w:-]+/", text)[0]


def sign_in(login, password=PASSWORD, **more):
    """The name of the account that it got into, if any."""
    answer = Client().post("/accounts/login/", {"login": login, "password": password}, **more)
    return answer.wsgi_request.user.get_username() or None


def change_address(client, address):
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    return client.post("/accounts/email/", {"email": address, "action_add": ""}, follow=True)


def ask_for_reset(address):
    return Client().post("/accounts/password/reset/", {"email": address}, follow=True)


def resets(link):
    client = Client()
    form = client.get(link)
    return form.status_code == 302 and client.post(form.url, NEW_PASSWORD).status_code == 302


def mailed():
    """The address and subject of each mail since the last call."""
    sent = [(*each.to, each.subject.removeprefix("Liars: ")) for each in mail.outbox]
    mail.outbox.clear()
    return sent
