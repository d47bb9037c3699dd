"""Where a player chooses what they are told, and how."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from accounts.queries import verified_address
from accounts.requests import PlayerRequest
from games.notifications import actions as notices
from games.notifications import devices, preferences
from games.notifications.models import LONGEST_URL, Channel, Preferences, Topic
from games.rules.errors import Refusal
from games.web.table_requests import sent, sent_number
from games.web.widgets import TimeOfDay

_TEST_SENT = _("Saved, and a test is on its way by every channel. You can send one a minute.")


class NoticesForm(forms.Form):
    digest = forms.MultipleChoiceField(choices=Topic, required=False)
    digest_time = forms.TimeField(label=_("Time of the daily digest and list"), widget=TimeOfDay)
    webhook_url = forms.CharField(
        label=_("Discord or Slack webhook address"), max_length=LONGEST_URL, required=False
    )

    def __init__(self, chosen: Preferences, data: QueryDict | None) -> None:
        initial = {
            "digest": chosen.digest_topics,
            "digest_time": chosen.digest_time,
            "webhook_url": chosen.webhook_url,
        }
        super().__init__(data, initial=initial, label_suffix="")
        self.fields["webhook_url"].widget.attrs |= {"autocomplete": "off", "inputmode": "url"}
        for topic in Topic:
            self.fields[topic] = forms.MultipleChoiceField(
                choices=Channel, required=False, initial=chosen.channels(topic)
            )

    def rows(self) -> Iterator[dict[str, Any]]:
        for topic in Topic:
            yield {
                "topic": topic.value,
                "label": topic.label,
                "channels": [(each.value, each in self[topic].value()) for each in Channel],
                "is_digestible": topic in preferences.DIGESTIBLE,
                "in_digest": topic in self["digest"].value(),
            }


@never_cache
@login_required
def page(request: PlayerRequest) -> HttpResponse:
    player = request.user
    form = NoticesForm(preferences.preferences_of(player), request.POST or None)
    if form.is_valid():
        try:
            _save(request, form)
            is_test = "test" in request.POST
            if is_test:
                notices.send_test(request.user, timezone.now())
            messages.success(request, _TEST_SENT if is_test else _("Saved."))
            return redirect("notice_settings")
        except Refusal as refusal:
            form.add_error("webhook_url", str(refusal))
    context = {
        "form": form,
        "address": verified_address(player),
        "devices": list(player.devices.all()),
        "push_key": devices.public_key() if settings.PUSH_HOSTS else "",
        "problems": {each.value: preferences.latest_problem(player, each) for each in Channel},
    }
    return render(request, "account/notices.html", context)


@transaction.atomic
def _save(request: PlayerRequest, form: NoticesForm) -> None:
    data = form.cleaned_data
    if "webhook_url" in form.changed_data:
        preferences.set_webhook(request.user, data["webhook_url"])
    channels = {topic.value: data[topic] for topic in Topic}
    preferences.choose(request.user, channels, data["digest"], data["digest_time"], timezone.now())


@login_required
def subscribe(request: PlayerRequest) -> HttpResponse:
    if request.method == "POST":
        endpoint, p256dh, auth = (sent(request, name) for name in ("endpoint", "p256dh", "auth"))
        try:
            devices.subscribe(request.user, endpoint, p256dh, auth, timezone.now())
            messages.success(request, _("This device now gets push notices."))
        except Refusal as refusal:
            problem = _("This browser’s push service cannot be used. %(reason)s")
            messages.error(request, problem % {"reason": refusal})
    return redirect("notice_settings")


@login_required
def remove_device(request: PlayerRequest) -> HttpResponse:
    if request.method == "POST":
        devices.remove(request.user, sent_number(request, "device"))
        messages.success(request, _("That device gets no more push notices."))
    return redirect("notice_settings")


@never_cache
@csrf_exempt
def unsubscribe(request: HttpRequest, key: str) -> HttpResponse:
    """RFC 8058: a mail program posts here with no cookies, and must not be redirected."""
    player = preferences.holder_of(key)
    if player is None:
        raise Http404
    if request.method == "POST":
        preferences.stop_email(player)
    context = {"name": player.username, "is_done": request.method == "POST"}
    return render(request, "account/unsubscribe.html", context)
