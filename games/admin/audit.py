"""The whole audit log."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.db.models import CharField, Q, QuerySet
from django.db.models.functions import Cast
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import audit
from accounts.admin.pages import Page
from accounts.models import AuditEntry, Club
from games.ladders.models import Ladder
from games.tournaments.models import Tournament


@admin.register(AuditEntry)
class AuditEntryAdmin(Page[AuditEntry]):
    list_display = ("at", "subject", "by", "words", "reason", "is_own")
    list_filter = ["act", "is_own"]
    list_select_related = ["by"]
    search_fields = ["=by__username"]
    ordering = ["-at", "-pk"]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[AuditEntry], search_term: str
    ) -> tuple[QuerySet[AuditEntry], bool]:
        """Also finds the entries of a club, a ladder or a tournament, by its name or slug."""
        found, may_repeat = super().get_search_results(request, queryset, search_term)
        for model in (Club, Ladder, Tournament) if search_term else ():
            named = model.objects.filter(Q(name__icontains=search_term) | Q(slug=search_term))
            keys = named.values(key=Cast("pk", CharField()))
            found |= queryset.filter(subject_type=model._meta.label_lower, subject_key__in=keys)
        return found, may_repeat

    def get_changelist_instance(self, request: HttpRequest) -> ChangeList:
        """Looks up the names and subjects of a whole page at once."""
        page = super().get_changelist_instance(request)
        rows: list[Any] = list(page.result_list)
        named, about = audit.with_names(rows), audit.with_subjects(rows)
        for row, entry, (_row, subject) in zip(rows, named, about, strict=True):
            row.subject = subject
            row.words = entry.text or " ".join([row.get_act_display(), *entry.names])
            if row.is_announcement and not row.text:
                row.words = _("Taken down: %(text)s") % {"text": row.before["text"]}
        return page

    @admin.display(description=_("subject"))
    def subject(self, row: Any) -> Any:
        return row.subject

    @admin.display(description=_("text"))
    def words(self, row: Any) -> str:
        return str(row.words)
