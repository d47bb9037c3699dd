"""Where a player chooses what they are told, and how."""

from collections.abc import Mapping
from datetime import timedelta

from django import forms
from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django_stubs_ext import StrOrPromise

from accounts.models import Player
from accounts.names import spelled_out
from accounts.queries import verified_address
from accounts.requests import PlayerRequest, guests_welcome
from games.matches import heartbeat
from games.notifications import actions as notices
from games.notifications import choices, devices, preferences
from games.notifications.choices import AMOUNTS, DIGESTS, Choice
from games.notifications.models import LONGEST_URL, Channel, Preferences, Topic
from games.notifications.senders import smtp
from games.rules.errors import Refusal
from games.rules.phrasing import listed
from games.web.forms import TimeOfDay
from games.web.posted import posted

# The longest that browsers keep a cookie.
DEVICE_COOKIE_AGE = timedelta(days=400)


def _topics_field(
    label: StrOrPromise, offered: Mapping[str, Choice], topics: list[Topic], player: Player
) -> forms.ChoiceField:
    """Starts at the choice that gives these topics, or else at one more, which keeps them."""
    labels = {key: choice.label for key, choice in offered.items()}
    current, help_text = choices.key_of(topics, offered, player), ""
    if current is None:
        labels[""] = _("Keep my own mix")
        mix = "; ".join(str(topic.label) for topic in topics)
        help_text = _("Your mix: %(topics)s.") % {"topics": mix}
    return forms.ChoiceField(
        label=label,
        choices=labels,
        initial=current or "",
        help_text=help_text,
        required=False,
        # The page sends what it showed, so that a stale one undoes no unsubscribing.
        show_hidden_initial=True,
    )


class NoticesForm(forms.Form):
    digest_time = forms.TimeField(label=_("Send the digest and the list at"), widget=TimeOfDay)
    webhook_url = forms.CharField(
        label=_("Discord or Slack webhook address"), max_length=LONGEST_URL, required=False
    )

    def __init__(self, chosen: Preferences, data: QueryDict | None) -> None:
        initial = {"digest_time": chosen.digest_time, "webhook_url": chosen.webhook_url}
        super().__init__(data, initial=initial, label_suffix="")
        self.fields["webhook_url"].widget.attrs |= {"autocomplete": "off", "inputmode": "url"}
        for channel in Channel:
            topics = choices.topics_by(channel, chosen)
            self.fields[channel] = _topics_field(channel.label, AMOUNTS, topics, chosen.player)
        self.fields["digest"] = _topics_field(
            _("Save for a daily digest"), DIGESTS, choices.topics_in_digest(chosen), chosen.player
        )

    def new_choice(self, name: str) -> str:
        """Empty unless the player changed it."""
        return str(self.cleaned_data[name]) if name in self.changed_data else ""


class SubscriptionForm(forms.Form):
    """What the browser's push service gave it."""

    endpoint = forms.CharField(label=_("Push address"))
    p256dh = forms.CharField(label=_("Public key"))
    auth = forms.CharField(label=_("Secret"))


class DeviceForm(forms.Form):
    device = forms.IntegerField(label=_("Device"))


@never_cache
@guests_welcome
def page(request: PlayerRequest) -> HttpResponse:
    player = request.user
    form = NoticesForm(preferences.preferences_of(player), request.POST or None)
    if form.is_valid():
        try:
            _save(request, form)
            messages.success(request, _("Saved."))
            if "test" in request.POST:
                _send_test(request)
            return redirect("notice_settings")
        except Refusal as refusal:
            form.add_error("webhook_url", str(refusal))
    context = {
        "form": form,
        "address": verified_address(player),
        **push_context(player),
        "problems": {each.value: preferences.latest_problem(player, each) for each in Channel},
    }
    return render(request, "account/notices.html", context)


@transaction.atomic
def _save(request: PlayerRequest, form: NoticesForm) -> None:
    data = form.cleaned_data
    if "webhook_url" in form.changed_data:
        preferences.set_webhook(request.user, data["webhook_url"])
    amounts = {channel: amount for channel in Channel if (amount := form.new_choice(channel))}
    digest = form.new_choice("digest")
    choices.change(request.user, amounts, digest, data["digest_time"], timezone.now())


def _send_test(request: PlayerRequest) -> None:
    channels = _channels_that_reach(request.user)
    if heartbeat.is_rehearsal():
        problem = _("No test was sent, since this copy of the site sends nothing.")
    elif not channels:
        problem = _("No test was sent, since the site has no way to reach you yet.")
    elif not notices.send_test(request.user, timezone.now()):
        problem = _("No test was sent, since you can send only one a minute.")
    else:
        queued = _("A test is queued for: %(channels)s. If it fails, reload this page to see why.")
        messages.info(request, queued % {"channels": listed([str(c.label) for c in channels])})
        return
    messages.error(request, problem)


def _channels_that_reach(player: Player) -> list[Channel]:
    address = verified_address(player)
    reaches = {
        Channel.EMAIL: settings.SMTP and address and not smtp.reaches_nobody(address),
        Channel.PUSH: player.devices.exists(),
        Channel.WEBHOOK: preferences.preferences_of(player).webhook_url,
    }
    return [channel for channel in Channel if reaches[channel]]


def push_context(player: Player) -> dict[str, object]:
    """For `account/devices.html`."""
    return {
        "devices": list(player.devices.all()),
        "push_key": devices.public_key() if settings.PUSH_HOSTS else "",
    }


def _back_to_devices(player: Player) -> HttpResponse:
    return redirect("guest_page" if player.is_guest else "notice_settings")


@guests_welcome
def subscribe(request: PlayerRequest) -> HttpResponse:
    response = _back_to_devices(request.user)
    if request.method == "POST":
        try:
            subscription = posted(request, SubscriptionForm)
            device = devices.subscribe(request.user, **subscription, now=timezone.now())
            response.set_signed_cookie(
                devices.COOKIE,
                str(device.pk),
                max_age=DEVICE_COOKIE_AGE,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite=settings.SESSION_COOKIE_SAMESITE,
            )
            messages.success(request, _("This device now gets push notices."))
        except Refusal as refusal:
            problem = _("This browser’s push service cannot be used. %(reason)s")
            messages.error(request, problem % {"reason": refusal})
    return response


@guests_welcome
def remove_device(request: PlayerRequest) -> HttpResponse:
    if (form := DeviceForm(request.POST)).is_valid():
        devices.remove(request.user, form.cleaned_data["device"])
        messages.success(request, _("That device gets no more push notices."))
    return _back_to_devices(request.user)


@never_cache
@csrf_exempt
def unsubscribe(request: HttpRequest, key: str) -> HttpResponse:
    """RFC 8058: a mail program posts here with no cookies, and must not be redirected."""
    player = preferences.holder_of(key)
    if player is None:
        raise Http404
    if request.method == "POST":
        preferences.stop_email(player)
    context = {"name": spelled_out(player.name), "is_done": request.method == "POST"}
    return render(request, "account/unsubscribe.html", context)
