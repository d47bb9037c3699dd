"""A club's announcements: all of them, and the desk at which they are written."""

from functools import partial

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import audit
from accounts.models import Club
from accounts.requests import PlayerRequest
from games.clubs import announcements, webhook
from games.notifications import group_webhooks
from games.notifications.announcements import standing
from games.notifications.models import Group
from games.web.clubs.shared import club_pages
from games.web.desk.forms import AnnouncementForm, TakeDownForm
from games.web.desk.shared import Action


class WebhookForm(forms.Form):
    webhook_url = forms.CharField(label=gettext_lazy("Webhook"))


@never_cache
@require_safe
def archive(request: HttpRequest, slug: str) -> HttpResponse:
    club = club_pages.find(request, slug)
    page = club_pages.paginate(request, standing(club))
    lines = audit.with_names(page)
    return club_pages.render(request, club, "clubs/announcements.html", page=page, lines=lines)


@club_pages.desk_page
def desk(request: PlayerRequest, club: Club) -> HttpResponse:
    key, by, now = club.pk, request.user, timezone.now()
    actions = {
        "announce": Action(
            AnnouncementForm,
            partial(announcements.announce, key, by=by, now=now),
            _("The announcement is sent."),
        ),
        "take_down": Action(
            TakeDownForm,
            partial(announcements.take_down, key, by=by, now=now),
            _("The announcement is taken down, and goes to nobody else."),
        ),
        "connect": Action(
            WebhookForm,
            lambda webhook_url: webhook.set_address(key, webhook_url, by, now),
            _("The club will post to your channel."),
        ),
        "disconnect": Action(
            None, lambda: webhook.set_address(key, "", by, now), _("The club has stopped posting.")
        ),
    }
    if club_pages.run_pressed(request, club, actions):
        return redirect("club_desk_news", club.slug)
    return club_pages.render(
        request,
        club,
        "clubs/desk_news.html",
        webhook=group_webhooks.state_of(Group(club_id=key)),
    )
