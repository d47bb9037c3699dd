"""Table talk."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext_lazy
from django_htmx.http import trigger_client_event

from accounts.requests import PlayerRequest
from games.matches import chat, seen
from games.matches.table_view import TableView
from games.rules.errors import Refusal
from games.web.htmx import go_to, is_htmx
from games.web.posted import TypedWords, posted
from games.web.table.actions import at_the_table
from games.web.table.pages import whole_page
from games.web.table_requests import table_url


class TalkForm(forms.Form):
    text = TypedWords()


class ReadForm(forms.Form):
    after = forms.IntegerField(label=gettext_lazy("Message"))


@at_the_table
def say(request: PlayerRequest, table: TableView) -> HttpResponse:
    text = problem = ""
    try:
        text = posted(request, TalkForm)["text"]
        chat.say(table.id, request.user, text, timezone.now())
    except Refusal as refusal:
        problem = str(refusal)
    if is_htmx(request):
        response = render(request, "table/said.html", {"chat_problem": problem, "oob": True})
        return response if problem else trigger_client_event(response, "said")
    if problem:
        return whole_page(request, table.id, chat_problem=problem, chat_draft=text)
    return go_to(request, f"{table_url(request, table.id)}#talk")


@at_the_table
def read(request: PlayerRequest, table: TableView) -> HttpResponse | None:
    """Up to the last line that the page shows, so that a newer one stays unread."""
    if line := chat.line(table.id, request.user, posted(request, ReadForm)["after"]):
        seen.note_talk_read(table.id, request.user, line.at)
        if table.party_id:
            seen.note_party_talk_read(table.party_id, request.user, line.at)
    return render(request, "table/unread.html", {"oob": True}) if is_htmx(request) else None
