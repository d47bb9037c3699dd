from django.contrib import admin

from games.admin.common import ReadOnly
from games.notifications.models import Message, Notice


@admin.register(Notice)
class NoticeAdmin(ReadOnly, admin.ModelAdmin[Notice]):
    list_display = ["kind", "fate", "player", "address", "match", "due_at"]
    # A password reset link in the body would let an admin see that player's cards.
    exclude = ["body"]
    list_filter = ["fate", "kind"]
    list_select_related = ["player", "match"]


@admin.register(Message)
class MessageAdmin(ReadOnly, admin.ModelAdmin[Message]):
    list_display = ["created_at", "channel", "player", "fate", "attempts", "problem", "due_at"]
    list_filter = ["fate", "channel"]
    list_select_related = ["player"]
