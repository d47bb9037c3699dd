"""Table talk, and reports of it, which the moderators' queue settles."""

from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from accounts.admin.pages import Page
from games.matches.models import ChatMessage
from games.moderation.models import FormerAccount, Report


@admin.register(ChatMessage)
class ChatMessageAdmin(Page[ChatMessage]):
    list_display = fields = ("at", "match", "author", "said", "removed")
    list_filter = ["removed"]
    list_select_related = ["match", "author"]
    search_fields = ["match__id__exact", "=author__username", "author__guest_name"]

    @admin.display(description=_("said"))
    def said(self, message: ChatMessage) -> str:
        """An admin cannot watch a private table either."""
        is_public = message.match and not message.match.private
        return message.text if is_public else str(_("(at a private table)"))


@admin.register(Report)
class ReportAdmin(Page[Report]):
    list_display = fields = ("created_at", "reporter", "accused", "message", "note", "verdict")
    list_filter = ["verdict"]
    list_select_related = ["reporter", "accused", "message"]
    search_fields = ["=reporter__username", "=accused__username", "accused__guest_name"]


@admin.register(FormerAccount)
class FormerAccountAdmin(Page[FormerAccount]):
    list_display = fields = ("player",)
    list_select_related = ["player"]
