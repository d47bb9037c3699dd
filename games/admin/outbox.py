"""The outbox, and where it sends to. Every address but one for mail works as a password."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.admin.pages import Page
from games.notifications.models import Device, GroupWebhook, Message, Notice, Preferences, PushKey


@admin.register(Notice)
class NoticeAdmin(Page[Notice]):
    list_display = ("kind", "fate", "player", "address", "match", "due_at")
    # A password reset link in the body would let an admin see that player's cards.
    fields = (*list_display, "created_at", "occasion", "version", "deadline", "subject")
    list_filter = ["fate", "kind"]
    list_select_related = ["player", "match"]
    search_fields = ["match__id__exact", "=player__username", "=address"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Notice]:
        """A turn that a standing order answers has no notice, which would give the order away."""
        of_a_turn = [Notice.Kind.YOUR_TURN, Notice.Kind.LOW_TIME]
        return super().get_queryset(request).exclude(kind__in=of_a_turn, match__ended_at=None)


@admin.register(Message)
class MessageAdmin(Page[Message]):
    list_display = ("created_at", "channel", "player", "fate", "attempts", "problem", "due_at")
    fields = (*list_display, "device", "notices")
    list_filter = ["fate", "channel"]
    list_select_related = ["player"]
    search_fields = ["=player__username"]


@admin.register(Preferences)
class PreferencesAdmin(Page[Preferences]):
    list_display = ("player", "digest_topics", "digest_time", "has_webhook")
    fields = (*list_display, "chosen_channels")
    list_select_related = ["player"]
    search_fields = ["=player__username"]

    @admin.display(boolean=True, description=_("has webhook"))
    def has_webhook(self, preferences: Preferences) -> bool:
        return bool(preferences.webhook_url)


@admin.register(Device)
class DeviceAdmin(Page[Device]):
    list_display = fields = ("id", "player", "created_at")
    list_select_related = ["player"]
    search_fields = ["=player__username"]


@admin.register(GroupWebhook)
class GroupWebhookAdmin(Page[GroupWebhook]):
    list_display = fields = ("id", "party", "club", "set_by", "set_at", "tried_at")
    list_select_related = ["party", "club", "set_by"]


@admin.register(PushKey)
class PushKeyAdmin(Page[PushKey]):
    list_display = fields = ("id",)
