"""One of each kind of mail, laid out as the site would. It needs no database."""

from django.conf import settings
from django.template.loader import render_to_string

from games.notifications.letters import Entry, Kind, Letter
from games.notifications.senders import mail_bodies

_NAME = "MaximilianWWWWWWMaximilianWWWW"


def each_mail():
    """Yields a name and the HTML, for `page.set_content` in a page that has loaded no site."""
    site, title = settings.SITE_URL, f"Liar’s Poker with {_NAME}"
    link = f"{site}/accounts/{'k' * 90}/"
    words = ["It is your turn in round 3. You have until Friday 2 July, 14:00 CEST."]
    turn = Entry(Kind.YOUR_TURN, "Your turn", title, f"{site}/m/abcd1234", "abcd1234", words)
    news = Entry(Kind.LADDER, "Season over", "", f"{site}/ladders/club", None, ["You came 2nd."])
    test = Entry(Kind.TEST, "A test from Liars", "", f"{site}/", None, ["It arrived."])
    for name, entries, is_verified in [
        ("one notice", [turn], True),
        ("digest", [turn, news, test], True),
        ("unconfirmed address", [turn], False),
    ]:
        yield name, mail_bodies.of_letter(Letter(entries), link, is_verified).html

    context = {"user": {"username": _NAME}, "activate_url": link, "password_reset_url": link}
    context |= {"change": "Your address was changed", "detail": f"It is now {_NAME}@example.org."}
    context |= {"site": site}
    for name in ("email_confirmation", "password_reset_key", "change"):
        subject, text = (
            render_to_string(f"account/email/{name}_{part}.txt", context).strip()
            for part in ("subject", "message")
        )
        yield name, mail_bodies.of_account_mail(subject, text).html

    text = f"You are invited to play in “{_NAME}”. To see it, and to enter:\n\n{link}"
    yield "invitation", mail_bodies.of_account_mail(f"An invitation to {_NAME}", text).html
