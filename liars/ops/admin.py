from django.contrib import admin

from accounts.admin.pages import Page
from liars.ops.models import Pulse


@admin.register(Pulse)
class PulseAdmin(Page[Pulse]):
    list_display = ("process", "at", "silences")
    ordering = ["-at"]
