from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Model
from django.utils.translation import gettext as _

from accounts.models import Player


def record_change(by: Player, subject: Model, change: str, reason: str) -> None:
    """Adds to the subject's history in the admin site. `change` says what was there before."""
    entry = _("%(change)s. Reason: %(reason)s") % {"change": change, "reason": reason}
    LogEntry.objects.log_actions(by.pk, [subject], CHANGE, entry)


def forget_name(player: Player) -> None:
    """Entries copy their subject's name, which must not outlive a deleted account."""
    kind = ContentType.objects.get_for_model(Player)
    entries = LogEntry.objects.filter(content_type=kind, object_id=str(player.pk))
    entries.update(object_repr=player.username)
