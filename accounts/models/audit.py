from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models.players import Player


class AuditEntryQuerySet(models.QuerySet["AuditEntry"]):
    def about(self, subject: models.Model) -> "AuditEntryQuerySet":
        return self.filter(subject_type=subject._meta.label_lower, subject_key=str(subject.pk))


class AuditEntry(models.Model):
    """Who changed what, when and why.

    It holds players' keys and not their names, so a deleted account leaves no name here.
    """

    class Act(models.TextChoices):
        # Only the admin site shows these.
        OFFICIAL = "official", _("acted as an official")
        # A tournament's public log. The text says what happened.
        NOTE = "note", _("ran the tournament")
        ANNOUNCE = "announce", _("made an announcement")
        # A ladder's log. These have no text, and `before` and `after` say what changed.
        CREATE = "create", _("created the ladder")
        SETTINGS = "settings", _("changed the settings")
        INVITE = "invite", _("invited")
        REMOVE = "remove", _("removed")
        VOID = "void", _("voided the result")
        CORRECT = "correct", _("corrected the result")
        AWARD = "award", _("awarded the match")
        CALL_OFF = "call_off", _("called the match off")
        END_SEASON = "end_season", _("ended the season")

    # A model's label, such as "ladders.ladder". A content type would not do: running processes
    # cache their keys, and a restore can change those.
    subject_type = models.CharField(_("kind of subject"), max_length=200)
    subject_key = models.CharField(_("subject’s key"), max_length=200)
    match_id = models.CharField(
        _("match"), max_length=20, blank=True, help_text=_("Of a ladder’s ruling.")
    )
    at = models.DateTimeField(_("time"))
    by = models.ForeignKey(
        Player,
        models.PROTECT,
        verbose_name=_("done by"),
        null=True,
        related_name="+",
        help_text=_("None for the site."),
    )
    act = models.CharField(_("act"), max_length=10, choices=Act)
    text = models.TextField(_("text"), blank=True, help_text=_("With {} for each of `people`."))
    people = models.JSONField(_("people"), default=list)
    # Settings by their names, or places by players' keys. A void result has no places.
    before = models.JSONField(_("before"), default=dict)
    after = models.JSONField(_("after"), default=dict)
    reason = models.TextField(_("reason"), blank=True)
    is_own = models.BooleanField(
        _("organiser’s own play"),
        default=False,
        help_text=_("It bears on the organiser's own play."),
    )

    objects = AuditEntryQuerySet.as_manager()

    class Meta:
        verbose_name = _("audit entry")
        verbose_name_plural = _("audit entries")
        ordering = ["pk"]
        indexes = [
            models.Index(fields=["subject_type", "subject_key", "id"], name="audit_by_subject"),
            models.Index(fields=["match_id"], name="audit_by_match"),
        ]

    def __str__(self) -> str:
        return _("Audit entry %(number)s") % {"number": self.pk}

    @property
    def is_announcement(self) -> bool:
        return self.act == self.Act.ANNOUNCE
