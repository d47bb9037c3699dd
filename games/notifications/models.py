import secrets
from datetime import time
from typing import NamedTuple

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import Club, Player
from games.matches.models import ChatMessage, Match, Party, Scheduled

LONGEST_URL = 2000


def new_key() -> str:
    return secrets.token_hex(16)


class Channel(models.TextChoices):
    EMAIL = "email", _("Email")
    PUSH = "push", pgettext_lazy("channel", "Push")
    WEBHOOK = "webhook", _("Webhook")


class Topic(models.TextChoices):
    """What a player chooses channels for."""

    TURN = "turn", _("Your turn")
    LOW_TIME = "low_time", _("Time running low")
    INVITATION = "invitation", _("Invitations and offers")
    MATCH = "match", _("Match started or ended")
    MENTION = "mention", _("Mentions in table talk")
    PENALTY = "penalty", _("Penalties and automatic vacations")
    LADDER = "ladder", _("Club and ladder news, and corrected ratings")
    TOURNAMENT = "tournament", _("Tournament news and nudges")
    REPORT = "report", _("Reports for moderators")
    DAILY_LIST = "daily_list", _("A daily list of waiting turns")


# A bot hears of these on its socket, and would fill its keeper's inbox with them.
_OF_PLAY = (Topic.TURN, Topic.LOW_TIME, Topic.INVITATION, Topic.MATCH)


class Fate(models.TextChoices):
    WAITING = "waiting", _("Waiting")
    SENT = "sent", _("Sent")
    DROPPED = "dropped", _("Dropped")
    FAILED = "failed", _("Failed")


SETTLED = Q(due_at__isnull=True)
# Talk at a finished table would tell of its end again, and a long turn of its automatic vacation.
FORGETTABLE = SETTLED & ~Q(kind="ended") & ~Q(kind="vacation")


class Notice(Scheduled):
    """One thing to tell one player. Most are worded only when they go, if they are still true."""

    class Kind(models.TextChoices):
        ACCOUNT = "account", _("Account")
        TEST = "test", pgettext_lazy("notice", "Test")
        CHALLENGE = "challenge", _("Challenge")
        DECLINED = "declined", _("Declined")
        OFFER = "offer", _("Offer")
        OFFER_ENDED = "offer_ended", _("Offer ended")
        PAUSED = "paused", _("Still paused")
        STARTED = "started", _("Started")
        YOUR_TURN = "your_turn", _("Your turn")
        LOW_TIME = "low_time", _("Low time")
        STAGE_ENDING = "stage_ending", _("Stage ending")
        RESUMING = "resuming", _("Resuming")
        TIMEOUT = "timeout", _("Timeout")
        ENDED = "ended", _("Ended")
        RATED = "rated", _("Rated")
        CLUB = "club", _("Club")
        LADDER = "ladder", _("Ladder")
        TOURNAMENT = "tournament", _("Tournament")
        NUDGE = "nudge", _("Nudge")
        MENTION = "mention", _("Mention")
        VACATION = "vacation", _("Vacation")
        PENALTY = "penalty", _("Penalty")
        REPORT = "report", pgettext_lazy("notice", "Report")
        DAILY_LIST = "daily_list", _("Daily list")

    kind = models.CharField(_("kind"), max_length=20, choices=Kind)
    fate = models.CharField(_("fate"), max_length=10, choices=Fate, default=Fate.WAITING)
    created_at = models.DateTimeField(_("created at"), help_text=_("When the thing happened."))
    occasion = models.CharField(
        _("occasion"), max_length=60, blank=True, help_text=_("Makes it once.")
    )

    player = models.ForeignKey(
        Player, models.CASCADE, verbose_name=_("player"), null=True, related_name="+"
    )
    match = models.ForeignKey(
        Match, models.CASCADE, verbose_name=_("match"), null=True, related_name="+"
    )
    # Whose doing it is. It does not reach a player who does not hear them.
    sender = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    # Only for its members: it does not reach one who has left meanwhile.
    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="+")
    # A ruling has to arrive, so then only these words of the sender's are held back.
    reason = models.TextField(blank=True)
    # Whom account mail is about. Their address may change, and deleting them must find it.
    account = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    version = models.PositiveIntegerField(_("version"), null=True)
    mention = models.ForeignKey(ChatMessage, models.CASCADE, null=True, related_name="+")
    deadline = models.DateTimeField(
        _("deadline"), null=True, help_text=_("The match's, when the notice went.")
    )

    # Ready-made words. In account mail they hold a secret link, and are wiped once it is settled.
    address = models.EmailField(_("address"), blank=True)
    subject = models.TextField(pgettext_lazy("of a mail", "subject"), blank=True)
    body = models.TextField(blank=True)
    path = models.CharField(max_length=200, blank=True, help_text=_("The page that says more."))

    class Meta(Scheduled.Meta):
        verbose_name = _("notice")
        verbose_name_plural = _("notices")
        indexes = [
            *Scheduled.Meta.indexes,
            models.Index(fields=["created_at"], condition=FORGETTABLE, name="notice_age"),
        ]
        constraints = [
            models.UniqueConstraint(fields=["player", "kind", "occasion"], name="notice_once")
        ]

    def __str__(self) -> str:
        return _("Notice %(number)s (%(kind)s)") % {
            "number": self.pk,
            "kind": self.get_kind_display(),
        }

    @property
    def topic(self) -> Topic | None:
        """None for what the player has just asked for, which no setting holds back."""
        return _TOPICS.get(self.Kind(self.kind))


_TOPICS = {
    Notice.Kind.CHALLENGE: Topic.INVITATION,
    Notice.Kind.DECLINED: Topic.INVITATION,
    Notice.Kind.OFFER: Topic.INVITATION,
    Notice.Kind.OFFER_ENDED: Topic.INVITATION,
    Notice.Kind.PAUSED: Topic.TURN,
    Notice.Kind.STARTED: Topic.MATCH,
    Notice.Kind.ENDED: Topic.MATCH,
    Notice.Kind.RATED: Topic.MATCH,
    Notice.Kind.CLUB: Topic.LADDER,
    Notice.Kind.LADDER: Topic.LADDER,
    Notice.Kind.TOURNAMENT: Topic.TOURNAMENT,
    Notice.Kind.NUDGE: Topic.TOURNAMENT,
    Notice.Kind.YOUR_TURN: Topic.TURN,
    Notice.Kind.LOW_TIME: Topic.LOW_TIME,
    Notice.Kind.STAGE_ENDING: Topic.LOW_TIME,
    Notice.Kind.RESUMING: Topic.LOW_TIME,
    Notice.Kind.MENTION: Topic.MENTION,
    Notice.Kind.TIMEOUT: Topic.PENALTY,
    Notice.Kind.VACATION: Topic.PENALTY,
    Notice.Kind.PENALTY: Topic.PENALTY,
    Notice.Kind.REPORT: Topic.REPORT,
    Notice.Kind.DAILY_LIST: Topic.DAILY_LIST,
}


class Preferences(models.Model):
    player = models.OneToOneField(
        Player, models.CASCADE, verbose_name=_("player"), primary_key=True, related_name="+"
    )
    chosen_channels = models.JSONField(
        _("chosen channels"), default=dict, help_text=_("By topic, where not the default.")
    )
    digest_topics = models.JSONField(_("digest topics"), default=list)
    digest_time = models.TimeField(_("digest time"), default=time(8))
    webhook_url = models.CharField(max_length=LONGEST_URL, blank=True)
    unsubscribe_key = models.CharField(max_length=32, unique=True, default=new_key)
    # All that unsubscribing does until an address is confirmed, since it may be a stranger's.
    stops_unconfirmed_mail = models.BooleanField(default=False)

    class Meta:
        verbose_name = _("preferences")
        verbose_name_plural = _("preferences")

    def __str__(self) -> str:
        return _("Preferences of player %(number)s") % {"number": self.pk}

    def channels(self, topic: Topic | None) -> list[str]:
        default = [] if topic == Topic.DAILY_LIST else Channel.values
        if self.player.is_bot and topic in _OF_PLAY:
            default = [channel for channel in default if channel != Channel.EMAIL]
        chosen: list[str] = self.chosen_channels.get(topic, default)
        return chosen


class Device(models.Model):
    """A browser's subscription to web push."""

    player = models.ForeignKey(
        Player, models.CASCADE, verbose_name=_("player"), related_name="devices"
    )
    endpoint = models.CharField(max_length=LONGEST_URL, unique=True)
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=30)
    created_at = models.DateTimeField(_("created at"))

    class Meta:
        verbose_name = _("device")
        verbose_name_plural = _("devices")
        ordering = ["pk"]

    def __str__(self) -> str:
        return _("Device %(number)s") % {"number": self.pk}


class Group(NamedTuple):
    """A party or a club, as the columns that name it in a webhook and in a message."""

    party_id: int | None = None
    club_id: int | None = None


class GroupWebhook(models.Model):
    """The channel in Discord or Slack that hears of a party's play, or a club's announcements."""

    party = models.OneToOneField(
        Party, models.CASCADE, verbose_name=_("party"), null=True, related_name="+"
    )
    club = models.OneToOneField(
        Club, models.CASCADE, verbose_name=_("club"), null=True, related_name="+"
    )
    url = models.CharField(max_length=LONGEST_URL)
    set_by = models.ForeignKey(
        Player, models.SET_NULL, verbose_name=_("set by"), null=True, related_name="+"
    )
    set_at = models.DateTimeField(_("set at"))
    tried_at = models.DateTimeField(_("last tried at"), null=True)
    # How far the channel has followed the news, and how far the post in flight will bring it.
    # The first is None until a post has arrived.
    told = models.JSONField(null=True)
    telling = models.JSONField(default=dict)

    class Meta:
        verbose_name = _("room’s or club’s webhook")
        verbose_name_plural = _("rooms’ and clubs’ webhooks")

    def __str__(self) -> str:
        return _("Webhook %(number)s") % {"number": self.pk}


class PushKey(models.Model):
    """One row: the key that the site signs pushes with. Every device is bound to it."""

    pem = models.TextField()

    class Meta:
        verbose_name = _("push key")
        verbose_name_plural = _("push keys")

    def __str__(self) -> str:
        return str(_("The push key"))


class Message(Scheduled):
    """Notices that came due together, on their way to one address."""

    channel = models.CharField(_("channel"), max_length=10, choices=Channel)
    player = models.ForeignKey(
        Player, models.CASCADE, verbose_name=_("player"), null=True, related_name="+"
    )
    device = models.ForeignKey(
        Device, models.SET_NULL, verbose_name=_("device"), null=True, related_name="+"
    )
    # A post to a party's webhook or a club's, which has no player and no notices.
    party = models.ForeignKey(
        Party, models.CASCADE, verbose_name=_("party"), null=True, related_name="+"
    )
    club = models.ForeignKey(
        Club, models.CASCADE, verbose_name=_("club"), null=True, related_name="+"
    )
    notices = models.ManyToManyField(Notice, verbose_name=_("notices"), related_name="+")
    # In a mail's Message-ID, so that one sent again after a crash is known for the same.
    key = models.CharField(max_length=32, default=new_key)
    created_at = models.DateTimeField(_("created at"))
    fate = models.CharField(_("fate"), max_length=10, choices=Fate, default=Fate.WAITING)
    attempts = models.PositiveSmallIntegerField(_("attempts"), default=0)
    problem = models.CharField(_("problem"), max_length=200, blank=True)

    class Meta(Scheduled.Meta):
        verbose_name = _("message")
        verbose_name_plural = _("messages")
        indexes = [
            *Scheduled.Meta.indexes,
            models.Index(fields=["created_at"], condition=SETTLED, name="message_age"),
        ]

    def __str__(self) -> str:
        return _("Message %(number)s (%(channel)s)") % {
            "number": self.pk,
            "channel": self.get_channel_display(),
        }

    @property
    def group(self) -> Group | None:
        return Group(self.party_id, self.club_id) if self.party_id or self.club_id else None
