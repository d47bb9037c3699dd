"""Rooms and their parties. No page shows a code, which would let an admin in, or a webhook."""

from django.contrib import admin

from accounts.admin.pages import Page
from games.matches.models import Party, Partygoer
from games.rooms.models import Honour, Member, Room


@admin.register(Room)
class RoomAdmin(Page[Room]):
    list_display = ("id", "host", "preset", "pace", "is_locked", "created_at", "dealt_at")
    fields = (*list_display, "bots", "open_rounds", "party")
    list_filter = ["pace", "is_locked"]
    list_select_related = ["host"]
    search_fields = ["=members__player__username"]


@admin.register(Member)
class MemberAdmin(Page[Member]):
    list_display = fields = ("id", "room", "player", "status", "sits_out", "joined_at")
    list_filter = ["status"]
    list_select_related = ["room", "player"]
    search_fields = ["=player__username", "player__guest_name"]


@admin.register(Honour)
class HonourAdmin(Page[Honour]):
    list_display = fields = ("id", "seat", "kind", "round_number", "bid", "chance")
    list_filter = ["kind"]
    list_select_related = ["seat"]
    search_fields = ["seat__match__id__exact"]


@admin.register(Party)
class PartyAdmin(Page[Party]):
    list_display = fields = ("id", "room")
    list_select_related = ["room"]
    search_fields = ["=people__username"]


@admin.register(Partygoer)
class PartygoerAdmin(Page[Partygoer]):
    list_display = fields = ("id", "party", "player")
    list_select_related = ["party", "player"]
    search_fields = ["=player__username"]
