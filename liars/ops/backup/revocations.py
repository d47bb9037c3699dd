"""Carries over a restore whatever was revoked or deleted after the backup was made."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount
from django.contrib.sessions.models import Session
from django.db.models import Model, Q, QuerySet

from accounts.models import ApiToken, AuditEntry, Player, Relation, SignUpInvitation, SiteSettings
from accounts.names import former_name
from games import guest_merge, player_actions
from games.clubs.models import CalendarKey
from games.ladders import access, listing
from games.ladders.models import Member, Seek
from games.matches.models import ChatMessage, Lineage
from games.moderation import former_accounts
from games.moderation.models import FormerAccount, Report
from games.notifications import announcements
from games.notifications.models import Device, GroupWebhook, Preferences
from games.tournaments.models import Entrant, Invitation, Tournament
from liars.ops.backup import club_revocations, room_revocations
from liars.ops.backup.engines import engine

_ROLES = ("is_superuser", "is_staff", "is_organiser", "is_moderator")
_OF_A_GUEST = ("username", "guest_name", "guest_address")
# Rows that give somebody a right, and the columns that say which. Only the live site's stay.
_RIGHTS: dict[str, tuple[type[Model], Q, tuple[str, ...]]] = {
    "API tokens revoked": (ApiToken, Q(), ("digest",)),
    "Push devices removed": (Device, Q(), ("player", "endpoint")),
    "Webhooks of rooms and clubs removed": (GroupWebhook, Q(), ("party", "club", "url")),
    # One also ends when its member leaves, even if they come back.
    "Calendar addresses replaced or ended": (CalendarKey, Q(), ("key", "member__since")),
    "Co-organisers removed": (Tournament.co_organisers.through, Q(), ("tournament", "player")),
    "Tournament links used or taken back": (Invitation, Q(), ("key",)),
    "Tournament invitations answered or taken back": (
        Entrant,
        Q(status=Entrant.Status.INVITED),
        ("tournament", "player"),
    ),
}
# Rows that belong to one player, and the columns that matter. The live site's take their place.
_OWN_ROWS: dict[str, tuple[type[Model], str, tuple[str, ...]]] = {
    "Players whose addresses changed": (EmailAddress, "user_id", ("email", "verified", "primary")),
    "Players whose two-factor login changed": (Authenticator, "user_id", ("type", "created_at")),
    "Players whose connected accounts changed": (SocialAccount, "user_id", ("provider", "uid")),
    "Players whose webhook or choice of notices changed": (
        Preferences,
        "player_id",
        ("webhook_url", "chosen_channels", "stops_unconfirmed_mail"),
    ),
}
# Mailed links and newer backups name these rows by their keys, and must not find other ones there.
_KEYS_NOT_TO_REUSE = [
    model._meta.db_table for model in (Player, EmailAddress, Authenticator, SocialAccount)
]


@dataclass(frozen=True)
class LiveAccess:
    players: dict[int, Player]
    former_accounts: dict[int, FormerAccount]
    last_keys: dict[str, int]
    restored_at: datetime | None
    logins: list[Session]
    rights: dict[str, set[tuple[Any, ...]]]
    own_rows: dict[str, list[Model]]
    silenced: set[tuple[int, int, str]]
    sign_up_links: list[SignUpInvitation]
    requires_sign_in: bool
    removed_members: list[tuple[str, int]]
    removed_talk: list[tuple[int, datetime]]
    taken_down: list[tuple[int, datetime]]
    rooms: room_revocations.LiveRooms
    clubs: dict[str, club_revocations.LiveClub]


def read() -> LiveAccess:
    removed_members = Member.objects.filter(status=Member.Status.REMOVED)
    return LiveAccess(
        Player.objects.in_bulk(),
        FormerAccount.objects.in_bulk(),
        {table: engine().last_key(table, "id") for table in _KEYS_NOT_TO_REUSE},
        Lineage.objects.values_list("restored_at", flat=True).first(),
        list(Session.objects.all()),
        {
            words: set(model._base_manager.values_list(*columns))
            for words, (model, _, columns) in _RIGHTS.items()
        },
        {words: list(model._base_manager.all()) for words, (model, *_) in _OWN_ROWS.items()},
        set(_silenced().values_list("player", "other", "kind")),
        list(SignUpInvitation.objects.all()),
        SiteSettings.objects.filter(requires_sign_in=True).exists(),
        list(removed_members.values_list("ladder__slug", "player")),
        list(ChatMessage.objects.filter(removed=True).values_list("pk", "at")),
        list(_announcements().filter(text="").values_list("pk", "at")),
        room_revocations.read(),
        club_revocations.read(),
    )


def carry(live: LiveAccess, made_at: datetime) -> list[str]:
    """What changed, in words. It acts as of the backup, so that no clock has run meanwhile."""
    for table, key in live.last_keys.items():
        engine().set_last_key(table, "id", max(key, engine().last_key(table, "id")))
    counts = {"Accounts deleted": _delete_accounts(live, made_at)}
    counts["Newer players kept, who took over a guest’s play"] = _keep_heirs(live)
    taken_along = {key: heir for key, _ in _accounts() if (heir := _heir_of(key, live))}
    known = live.players.keys() - taken_along.keys()
    players = {key: each for key, each in _accounts() if key in known}
    counts |= _carry_accounts(live, players, made_at)
    # Before the merges, which a removal or a block that has been lifted would stand in the way of.
    rooms = room_revocations.carry(live.rooms, taken_along, made_at)
    lifted = _lift_blocks(live, taken_along)
    counts["Guests taken along into an account"] = _take_along(live, taken_along, made_at)
    counts["Logins ended"] = _carry_logins(live)
    counts |= {words: _take_away(live.rights[words], *_RIGHTS[words]) for words in _RIGHTS}
    for words, (model, owner, columns) in _OWN_ROWS.items():
        counts[words] = _replace(live.own_rows[words], model, owner, columns, players)
    counts |= {
        "Rooms whose code, lock or members changed": rooms,
        "Clubs whose link, members or organisers changed": club_revocations.carry(
            live.clubs, players, made_at
        ),
        "Blocks and mutes made or lifted": lifted + _make_blocks(live, players, made_at),
        "Sign-up invitations used or revoked": _spend_sign_up_links(live, made_at),
        "Site settings that require sign-in": _require_sign_in() if live.requires_sign_in else 0,
        "Players removed from ladders": _remove_members(live, made_at),
        "Chat messages removed": _remove_talk(live),
        "Announcements taken down": _take_down(live),
    }
    return [f"{words}: {count:,}" for words, count in counts.items() if count]


def _accounts() -> Iterator[tuple[int, Player]]:
    """Those that are not deleted."""
    return ((each.pk, each) for each in Player.objects.all() if not _is_deleted(each))


def _is_deleted(player: Player) -> bool:
    return player.username == former_name(player.pk)


def _heir_of(key: int, live: LiveAccess) -> int | None:
    """The account that took this guest along, unless it has itself been deleted."""
    heir = live.players[key].taken_along_by if key in live.players else None
    return None if heir in live.players and _is_deleted(live.players[heir]) else heir


def _is_gone(player: Player, live: LiveAccess) -> bool:
    if player.pk in live.players:
        return _is_deleted(live.players[player.pk]) and not _heir_of(player.pk, live)
    # Pruning leaves no row of a guest who never played, but neither does an earlier restore.
    return player.is_guest and (live.restored_at is None or live.restored_at < player.date_joined)


def _delete_accounts(live: LiveAccess, now: datetime) -> int:
    gone = [each for _, each in _accounts() if _is_gone(each, live)]
    for player in gone:
        former_accounts.remember(player, now)
        player_actions.delete_account(player, now)
        # The live site's digests know of later addresses, suspensions and blocks.
        if digests := live.former_accounts.get(player.pk):
            digests.save()
        until = live.players.get(player.pk, player).suspended_until
        Player.objects.filter(pk=player.pk).update(suspended_until=until)
    # Those who came and went after the backup, whom a later backup would otherwise bring back.
    for key in live.players.keys() - Player.objects.values_list("pk", flat=True):
        if _is_deleted(live.players[key]):
            live.players[key].save(force_insert=True)
            if digests := live.former_accounts.get(key):
                digests.save()
    return len(gone)


def _keep_heirs(live: LiveAccess) -> int:
    """They came after the backup, but are the only way left to some of its play."""
    keys = {_heir_of(key, live) for key, _ in _accounts()}
    keys |= room_revocations.scorers_of_restored_matches(live.rooms)
    missing = live.players.keys() - Player.objects.values_list("pk", flat=True)
    count = 0
    for heir in (live.players[key] for key in missing & keys):
        # An account that an earlier restore lost can be back, under the same name or address.
        same = Q(username__iexact=heir.username) | Q(emailaddress__email=heir.email)
        if all(each.pk in live.players for each in Player.objects.filter(same)):
            heir.save(force_insert=True)
            Player.objects.filter(pk=heir.pk).update(**dict.fromkeys(_ROLES, False))
            count += 1
    return count


def _take_along(live: LiveAccess, taken_along: dict[int, int], now: datetime) -> int:
    """A guest whose account is not here stays as they were, for a host to give back."""
    count = 0
    for key, heir in taken_along.items():
        if account := Player.objects.filter(pk=heir).first():
            guest_merge.merge(Player.objects.get(pk=key), account, now)
            Player.objects.filter(pk=key).update(suspended_until=live.players[key].suspended_until)
            count += 1
    return count


def _carry_logins(live: LiveAccess) -> int:
    """How many have ended. Newer ones stay, since a guest has no other way in."""
    old = set(Session.objects.values_list("pk", flat=True))
    Session.objects.all().delete()
    Session.objects.bulk_create(live.logins, batch_size=1000)
    return len(old - {login.pk for login in live.logins})


def _carry_accounts(live: LiveAccess, players: dict[int, Player], now: datetime) -> dict[str, int]:
    changes: dict[str, Callable[[Player, Player], bool]] = {
        "Passwords changed": lambda old, new: old.password != new.password,
        "Guests who made an account": lambda old, new: old.is_guest and not new.is_guest,
        "Accounts deactivated": lambda old, new: old.is_active and not new.is_active,
        "Players who lost a role": lambda old, new: any(
            getattr(old, role) and not getattr(new, role) for role in _ROLES
        ),
        "Suspensions given or lifted": lambda old, new: old.suspended_until != new.suspended_until,
    }
    counts = {
        words: sum(has_changed(old, live.players[key]) for key, old in players.items())
        for words, has_changed in changes.items()
    }
    for key, old in players.items():
        new = live.players[key]
        # The last sign-in is among them since it ends every reset link from before.
        copied = ("password", "email", "last_login", "suspended_until")
        values = {name: getattr(new, name) for name in copied}
        values |= {
            flag: getattr(old, flag) and getattr(new, flag) for flag in ("is_active", *_ROLES)
        }
        if old.is_guest:
            # They may since have changed their name or address, or become an account.
            values |= {name: getattr(new, name) for name in _OF_A_GUEST}
        if any(value != getattr(old, name) for name, value in values.items()):
            Player.objects.filter(pk=key).update(**values)
        if new.is_suspended(now):
            player_actions.leave_open_tables(old, now)
    return counts


def _take_away(
    kept: set[tuple[Any, ...]], model: type[Model], which: Q, columns: tuple[str, ...]
) -> int:
    rows = model._base_manager.filter(which).values_list("pk", *columns)
    gone = [key for key, *right in rows if tuple(right) not in kept]
    for key in gone:
        model._base_manager.filter(pk=key).delete()
    return len(gone)


def _replace(
    live_rows: list[Model],
    model: type[Model],
    owner: str,
    columns: tuple[str, ...],
    players: dict[int, Player],
) -> int:
    """For how many players those columns changed."""

    def facts(rows: Iterable[Model], names: Sequence[str]) -> set[tuple[int, str]]:
        """Leaves out a row that only holds the defaults, as if it were not there."""
        blank = [getattr(model(), name) for name in names]
        found = ((getattr(row, owner), [getattr(row, name) for name in names]) for row in rows)
        return {(player, repr(values)) for player, values in found if values != blank}

    def differ_in(names: Sequence[str]) -> set[int]:
        return {player for player, _ in facts(old, names) ^ facts(live_rows, names)} & set(players)

    old = list(model._base_manager.all())
    outdated = differ_in([field.attname for field in model._meta.concrete_fields])
    for player in outdated:
        model._base_manager.filter(**{owner: player}).delete()
    for row in live_rows:
        if getattr(row, owner) in outdated:
            # Raw, or saving would stamp it with the time.
            row.save_base(raw=True, force_insert=True)
    return len(differ_in(columns))


def _silenced() -> QuerySet[Relation]:
    return Relation.objects.exclude(kind=Relation.Kind.FOLLOW)


def _lift_blocks(live: LiveAccess, taken_along: dict[int, int]) -> int:
    """A guest's stand or fall with those of the account that took them along."""
    count = 0
    for key, player, other, kind in _silenced().values_list("pk", "player", "other", "kind"):
        as_now = (taken_along.get(player, player), taken_along.get(other, other), kind)
        if player in live.players and other in live.players and as_now not in live.silenced:
            count += Relation.objects.filter(pk=key).delete()[0]
    return count


def _make_blocks(live: LiveAccess, players: dict[int, Player], now: datetime) -> int:
    # A block outlasts the account that it is of.
    known = set(Player.objects.values_list("pk", flat=True))
    made = live.silenced - set(_silenced().values_list("player", "other", "kind"))
    new = [row for row in made if row[0] in players and row[1] in known]
    for player, other, kind in new:
        if kind == Relation.Kind.BLOCK and other in players:
            player_actions.block(players[player], players[other], now)
        else:
            Relation.objects.create(player_id=player, other_id=other, kind=kind)
    return len(new)


def _spend_sign_up_links(live: LiveAccess, now: datetime) -> int:
    count = 0
    for link in live.sign_up_links:
        stored = SignUpInvitation.objects.filter(digest=link.digest)
        as_now = {name: getattr(link, name) for name in ("uses", "most_uses", "expires_at")}
        count += stored.exclude(**as_now).update(**as_now)
        # A roster's link has a row only once it has made an account.
        if link.uses:
            spent = {"created_at": now, "expires_at": now, "uses": link.uses}
            SignUpInvitation.objects.get_or_create(digest=link.digest, defaults=spent)
    return count


def _require_sign_in() -> int:
    SiteSettings.objects.get_or_create(pk=1)
    return SiteSettings.objects.filter(requires_sign_in=False).update(requires_sign_in=True)


def _remove_members(live: LiveAccess, now: datetime) -> int:
    count = 0
    for slug, player in live.removed_members:
        theirs = Member.objects.filter(ladder__slug=slug, player=player)
        if member := theirs.exclude(status=Member.Status.REMOVED).first():
            theirs.update(status=Member.Status.REMOVED)
            Seek.objects.filter(member=member).delete()
            listing.refresh(access.lock(member.ladder_id), theirs, now)
            player_actions.leave_open_tables(
                member.player, now, Q(match__rating__ladder=member.ladder_id)
            )
            count += 1
    return count


def _remove_talk(live: LiveAccess) -> int:
    count = 0
    for key, at in live.removed_talk:
        if ChatMessage.objects.filter(pk=key, at=at, removed=False).update(removed=True):
            Report.objects.filter(message=key, verdict="").update(verdict=Report.Verdict.REMOVED)
            count += 1
    return count


def _announcements() -> QuerySet[AuditEntry]:
    return AuditEntry.objects.filter(act=AuditEntry.Act.ANNOUNCE)


def _take_down(live: LiveAccess) -> int:
    count = 0
    for key, at in live.taken_down:
        if entry := _announcements().filter(pk=key, at=at).exclude(text="").first():
            announcements.withdraw(entry)
            count += 1
    return count
