import secrets
from datetime import time

from django.db import models
from django.db.models import Q

from accounts.models import Player
from games.matches.models import ChatMessage, Match, Scheduled

LONGEST_URL = 2000


def new_key() -> str:
    return secrets.token_hex(16)


class Channel(models.TextChoices):
    EMAIL = "email"
    PUSH = "push"
    WEBHOOK = "webhook"


class Topic(models.TextChoices):
    """What a player chooses channels for."""

    TURN = "turn", "Your turn"
    LOW_TIME = "low_time", "Time running low"
    INVITATION = "invitation", "Invitations and offers"
    MATCH = "match", "Match started or ended"
    MENTION = "mention", "Mentions in table talk"
    PENALTY = "penalty", "Penalties and automatic vacations"
    LADDER = "ladder", "Ladder news and corrected ratings"
    TOURNAMENT = "tournament", "Tournament news and nudges"
    DAILY_LIST = "daily_list", "A daily list of waiting turns"


# A bot hears of these on its socket, and would fill its keeper's inbox with them.
_OF_PLAY = (Topic.TURN, Topic.LOW_TIME, Topic.INVITATION, Topic.MATCH)


class Fate(models.TextChoices):
    WAITING = "waiting"
    SENT = "sent"
    DROPPED = "dropped"
    FAILED = "failed"


SETTLED = Q(due_at__isnull=True)
# Talk at a finished table would tell of its end again, and a long turn of its automatic vacation.
FORGETTABLE = SETTLED & ~Q(kind="ended") & ~Q(kind="vacation")


class Notice(Scheduled):
    """One thing to tell one player. Most are worded only when they go, if they are still true."""

    class Kind(models.TextChoices):
        ACCOUNT = "account"
        TEST = "test"
        CHALLENGE = "challenge"
        DECLINED = "declined"
        OFFER = "offer"
        STARTED = "started"
        YOUR_TURN = "your_turn"
        LOW_TIME = "low_time"
        RESUMING = "resuming"
        TIMEOUT = "timeout"
        ENDED = "ended"
        RATED = "rated"
        LADDER = "ladder"
        TOURNAMENT = "tournament"
        NUDGE = "nudge"
        MENTION = "mention"
        VACATION = "vacation"
        PENALTY = "penalty"
        DAILY_LIST = "daily_list"

    kind = models.CharField(max_length=20, choices=Kind)
    fate = models.CharField(max_length=10, choices=Fate, default=Fate.WAITING)
    created_at = models.DateTimeField(help_text="When the thing happened.")
    occasion = models.CharField(max_length=60, blank=True, help_text="Makes it once.")

    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="+")
    version = models.PositiveIntegerField(null=True)
    mention = models.ForeignKey(ChatMessage, models.CASCADE, null=True, related_name="+")
    deadline = models.DateTimeField(null=True, help_text="The match's, when the notice went.")

    # Ready-made words. In account mail they hold a secret link, and are wiped once it is settled.
    address = models.EmailField(blank=True)
    subject = models.TextField(blank=True)
    body = models.TextField(blank=True)
    path = models.CharField(max_length=200, blank=True, help_text="The page that says more.")

    class Meta(Scheduled.Meta):
        indexes = [
            *Scheduled.Meta.indexes,
            models.Index(fields=["created_at"], condition=FORGETTABLE, name="notice_age"),
        ]
        constraints = [
            models.UniqueConstraint(fields=["player", "kind", "occasion"], name="notice_once")
        ]

    def __str__(self) -> str:
        return f"{self.kind} notice {self.pk}"

    @property
    def topic(self) -> Topic | None:
        """None for what the player has just asked for, which no setting holds back."""
        return _TOPICS.get(self.Kind(self.kind))


_TOPICS = {
    Notice.Kind.CHALLENGE: Topic.INVITATION,
    Notice.Kind.DECLINED: Topic.INVITATION,
    Notice.Kind.OFFER: Topic.INVITATION,
    Notice.Kind.STARTED: Topic.MATCH,
    Notice.Kind.ENDED: Topic.MATCH,
    Notice.Kind.RATED: Topic.MATCH,
    Notice.Kind.LADDER: Topic.LADDER,
    Notice.Kind.TOURNAMENT: Topic.TOURNAMENT,
    Notice.Kind.NUDGE: Topic.TOURNAMENT,
    Notice.Kind.YOUR_TURN: Topic.TURN,
    Notice.Kind.LOW_TIME: Topic.LOW_TIME,
    Notice.Kind.RESUMING: Topic.LOW_TIME,
    Notice.Kind.MENTION: Topic.MENTION,
    Notice.Kind.TIMEOUT: Topic.PENALTY,
    Notice.Kind.VACATION: Topic.PENALTY,
    Notice.Kind.PENALTY: Topic.PENALTY,
    Notice.Kind.DAILY_LIST: Topic.DAILY_LIST,
}


class Preferences(models.Model):
    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    chosen_channels = models.JSONField(default=dict, help_text="By topic, where not the default.")
    digest_topics = models.JSONField(default=list)
    digest_time = models.TimeField(default=time(8))
    webhook_url = models.CharField(max_length=LONGEST_URL, blank=True)
    unsubscribe_key = models.CharField(max_length=32, unique=True, default=new_key)

    class Meta:
        verbose_name_plural = "preferences"

    def __str__(self) -> str:
        return f"Preferences of player {self.pk}"

    def channels(self, topic: Topic | None) -> list[str]:
        default = [] if topic == Topic.DAILY_LIST else Channel.values
        if self.player.is_bot and topic in _OF_PLAY:
            default = [channel for channel in default if channel != Channel.EMAIL]
        chosen: list[str] = self.chosen_channels.get(topic, default)
        return chosen


class Device(models.Model):
    """A browser's subscription to web push."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="devices")
    endpoint = models.CharField(max_length=LONGEST_URL, unique=True)
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=30)
    created_at = models.DateTimeField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Device {self.pk}"


class PushKey(models.Model):
    """One row: the key that the site signs pushes with. Every device is bound to it."""

    pem = models.TextField()

    def __str__(self) -> str:
        return "The push key"


class Message(Scheduled):
    """Notices that came due together, on their way to one address."""

    channel = models.CharField(max_length=10, choices=Channel)
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    device = models.ForeignKey(Device, models.SET_NULL, null=True, related_name="+")
    notices = models.ManyToManyField(Notice, related_name="+")
    # In a mail's Message-ID, so that one sent again after a crash is known for the same.
    key = models.CharField(max_length=32, default=new_key)
    created_at = models.DateTimeField()
    fate = models.CharField(max_length=10, choices=Fate, default=Fate.WAITING)
    attempts = models.PositiveSmallIntegerField(default=0)
    problem = models.CharField(max_length=200, blank=True)

    class Meta(Scheduled.Meta):
        indexes = [
            *Scheduled.Meta.indexes,
            models.Index(fields=["created_at"], condition=SETTLED, name="message_age"),
        ]

    def __str__(self) -> str:
        return f"{self.channel} message {self.pk}"
