"""What the organisers of a club or a tournament say to everyone in it, in Markdown.

Each is an entry in its subject's log. The caller holds that subject's lock.
"""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Protocol

from django.contrib.humanize.templatetags.humanize import intcomma
from django.db.models import Model, QuerySet
from django.utils.translation import gettext as _

from accounts import audit
from accounts.models import AuditEntry, Club, Player
from games.matches.errors import InvalidInput, NotFound, TooMany
from games.notifications import actions
from games.notifications.models import Notice
from liars.lib import markdown

LONGEST = 2000
MOST_A_DAY = 10
_DAY = timedelta(days=1)


class Subject(Protocol):
    def get_absolute_url(self) -> str: ...


def standing(subject: Model) -> QuerySet[AuditEntry]:
    """Newest first, without those that were taken down."""
    return _all_of(subject).exclude(text="").select_related("by").order_by("-pk")


def record(subject: Model, text: str, by: Player, now: datetime) -> AuditEntry:
    text = text.replace("\0", "").replace("\r\n", "\n").strip()
    if len(text) > LONGEST or not markdown.as_text(text):
        raise InvalidInput(
            _("An announcement takes from 1 to %(most)s characters.") % {"most": intcomma(LONGEST)}
        )
    today = list(_all_of(subject).filter(at__gt=now - _DAY).order_by("at"))
    if len(today) >= MOST_A_DAY:
        raise TooMany(
            _("You can send at most %(most)s announcements a day from here.")
            % {"most": MOST_A_DAY},
            int((today[0].at + _DAY - now).total_seconds()) + 1,
        )
    return audit.record(subject, audit.Act.ANNOUNCE, by, now, text)


def tell(subject: Subject, entry: AuditEntry, readers: Iterable[int]) -> None:
    club = subject if isinstance(subject, Club) else None
    actions.tell_news(
        Notice.Kind.CLUB if club else Notice.Kind.TOURNAMENT,
        dict.fromkeys(readers, as_text(entry)),
        _occasion(entry),
        heading(subject),
        subject.get_absolute_url(),
        entry.at,
        sender=entry.by,
        club=club,
    )


def heading(subject: Subject) -> str:
    return _("%(name)s: an announcement") % {"name": subject}


def as_text(entry: AuditEntry) -> str:
    return markdown.as_text(audit.NamedEntry(entry, []).text)


def take_down(subject: Model, entry_id: int, by: Player, now: datetime) -> None:
    if (entry := standing(subject).filter(pk=entry_id).first()) is None:
        raise NotFound(_("That announcement has already been taken down."))
    withdraw(entry)
    audit.record(subject, audit.Act.NOTE, by, now, _("Took down an announcement."))


def withdraw(entry: AuditEntry) -> None:
    """Only the admin site keeps its words. A message that is waiting goes without it."""
    entry.before, entry.text = {"text": entry.text}, ""
    entry.save(update_fields=["before", "text"])
    Notice.objects.filter(occasion=_occasion(entry)).delete()


def _all_of(subject: Model) -> QuerySet[AuditEntry]:
    return AuditEntry.objects.about(subject).filter(act=audit.Act.ANNOUNCE)


def _occasion(entry: AuditEntry) -> str:
    return f"announcement {entry.pk}"
