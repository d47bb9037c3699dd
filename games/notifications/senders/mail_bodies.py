"""What a mail says, as text and as HTML."""

import re
from typing import NamedTuple

from django.conf import settings
from django.template.loader import render_to_string
from django.urls import reverse

from accounts.mail import subject_prefix
from games.notifications.letters import Letter


class Bodies(NamedTuple):
    text: str
    html: str


def of_letter(letter: Letter, unsubscribe: str, is_verified: bool) -> Bodies:
    context = {
        "heading": letter.headline,
        "letter": letter,
        "is_verified": is_verified,
        "unsubscribe": unsubscribe,
        "choices": settings.SITE_URL + reverse("notice_settings"),
    }
    return Bodies(*(render_to_string(f"mail/letter.{end}", context) for end in ("txt", "html")))


def of_account_mail(subject: str, text: str) -> Bodies:
    """A link to the site that ends a line becomes a button. No other is made a link."""
    link = re.compile(rf"({re.escape(settings.SITE_URL)}/\S*)$", re.MULTILINE)
    parts = [(part.strip(), bool(link.fullmatch(part))) for part in link.split(text)]
    context = {
        "heading": subject.removeprefix(subject_prefix()),
        "parts": parts,
    }
    return Bodies(f"{text}\n", render_to_string("mail/account.html", context))
