import re

from games.notifications.senders import mail_bodies
from tests.support.mails import each_mail


def test_each_mail_stands_alone_with_a_language_a_heading_and_a_link():
    for name, html in each_mail():
        assert '<html lang="en' in html, name
        assert html.count("<h1") == 1, name
        assert '<a href="http://127.0.0.1:8000/' in html, name
        assert not re.search(r"<img|<link|url\(", html), name


def test_a_button_says_where_it_leads():
    labels = re.findall(r'<a href="[^>]*>([^<]*)', dict(each_mail())["digest"])
    assert labels == ["Go to the table", "See it on the site", "Go to your matches"]


def test_only_the_sites_own_link_is_made_a_link(settings):
    own = f"{settings.SITE_URL}/tournaments/cup"
    text = f"Play in “<b>www.example.org</b>”, at\nhttps://example.org/\n\n{own}\n\nOr do not."
    html = mail_bodies.of_account_mail("Liars: Hello", text).html
    assert re.findall(r'href="([^"]*)"', html) == [own]
    assert "&lt;b&gt;" in html
    assert "<title>Hello</title>" in html
