"""Clubs are run from their own desks, where an admin has an organiser's powers."""

from django.contrib import admin

from accounts.admin.pages import Page
from accounts.models import Club, ClubMember


@admin.register(Club)
class ClubAdmin(Page[Club]):
    list_display = ("name", "by_invitation", "needs_approval", "members_only", "link_accounts")
    fields = (*list_display, "slug", "about", "created_at", "link_ends_at")
    list_filter = ["by_invitation", "members_only"]
    search_fields = ["name", "=slug"]


@admin.register(ClubMember)
class ClubMemberAdmin(Page[ClubMember]):
    list_display = ("player", "club", "status", "is_organiser", "since")
    list_filter = ["status", "is_organiser"]
    list_select_related = ["player", "club"]
    search_fields = ["=player__username", "=club__slug"]
