"""Getting into a tournament: entering, invitations, the waiting list, check-in and seeds."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from django.contrib.humanize.templatetags.humanize import intcomma
from django.db.models import Max
from django.utils.translation import gettext as _

from accounts import clubs
from accounts.audit import mention
from accounts.models import AuditEntry, Player
from accounts.queries import verified_address
from games.engine.formats import pairing as formats
from games.engine.formats.event import Format
from games.engine.formats.terms import MOST_PLAYERS
from games.matches.access import check_not_suspended, lock_player
from games.matches.errors import Forbidden, InvalidInput, NotFound
from games.matches.reasons import checked_reason
from games.rules.state import Outcome
from games.tournaments import access, log, news, pairings, seeding, snapshot, stages
from games.tournaments.access import WrongTime
from games.tournaments.models import (
    LIVE,
    WILLING,
    Entrant,
    Invitation,
    Pairing,
    Side,
    Status,
    Tournament,
)

EntryStatus = Entrant.Status


def entrant_of(tournament: Tournament, player: Player | None) -> Entrant | None:
    return tournament.entrants.filter(player=player).first() if player else None


def invitation_for(tournament: Tournament, player: Player, key: str) -> Invitation | None:
    """The one whose link they hold, or else one to their own address."""
    if key:
        return tournament.invitations.filter(key=key).first()
    return tournament.invitations.filter(address=(verified_address(player) or "").lower()).first()


def why_barred(
    tournament: Tournament, player: Player, entrant: Entrant | None, is_invited: bool
) -> str | None:
    """Why the player cannot enter by themselves."""
    status = entrant.status if entrant else None
    if status == EntryStatus.DISQUALIFIED:
        return _("You were disqualified from this tournament.")
    if status in WILLING:
        return _("You have already entered.")
    if is_invited or status == EntryStatus.INVITED:
        return None
    if tournament.club_id and not clubs.is_member(tournament.club_id, player):
        return _("This tournament is for the members of its club.")
    if player.is_bot:
        return _("A bot enters a tournament only if the organiser invites or adds it.")
    if tournament.status != Status.OPEN:
        return _("It has started. Ask the organiser for a late entry.")
    if tournament.by_invitation:
        return _("This tournament is by invitation only.")
    rating = seeding.ratings(tournament, [player.pk])[player.pk]
    if not seeding.is_in_range(tournament, rating):
        return _("Your rating, %(rating)s, is outside this tournament’s range.") % {
            "rating": round(rating)
        }
    return None


def enter(tournament_id: int, player: Player, key: str, now: datetime) -> None:
    with access.changing(tournament_id, now) as tournament:
        access.check_status(tournament, *LIVE)
        player = lock_player(player)
        check_not_suspended(player, now)
        invitation = invitation_for(tournament, player, key)
        if key and invitation is None:
            raise NotFound(_("That invitation has been used, or taken back."))
        entrant = entrant_of(tournament, player)
        if objection := why_barred(tournament, player, entrant, invitation is not None):
            raise Forbidden(objection)
        if tournament.status == Status.PLAYING:
            log.record(tournament, player, now, _("Took up an invitation, as a late entry."))
        admit(tournament, [player], now)
        if invitation:
            if invitation.wanted_seed and tournament.status == Status.OPEN:
                want_seeds(tournament, {player.pk: invitation.wanted_seed})
            invitation.delete()


def let_back(tournament_id: int, player: Player, by: Player, reason: str, now: datetime) -> None:
    """Undoes a withdrawal or a disqualification, after the end too. What they played stands."""
    with access.ruling(tournament_id, by, now, *LIVE, Status.FINISHED) as tournament:
        reason, entrant = checked_reason(reason), entrant_of(tournament, player)
        if not (entrant and entrant.has_left and player.is_active):
            raise InvalidInput(_("%(name)s has not left this tournament.") % {"name": player})
        if entrant.status == EntryStatus.WITHDRAWN:
            text = _("Let %(name)s back in, who was withdrawn.") % {"name": mention(player.pk)}
        else:
            text = _("Let %(name)s back in, who was disqualified.") % {"name": mention(player.pk)}
        line = log.record(tournament, by, now, text, reason, by == player)
        if entrant.seed and tournament.status == Status.FINISHED:
            # The director then works the final places out again.
            tournament.status = Status.PLAYING
        access.check_status(tournament, *LIVE)
        admit(tournament, [player], now)
        _play_forfeits_after_all(tournament, player, line, now)
        body = _("Its page shows what you have left to play.")
        news.invite(tournament, [player.pk], _("you are back in"), body, now, ruling=line)


def _play_forfeits_after_all(
    tournament: Tournament, player: Player, ruling: AuditEntry, now: datetime
) -> None:
    """Those that leaving cost them, unless a later stage was paired from the result."""
    lost = tournament.pairings.filter(
        decision=Pairing.Decision.FORFEIT,
        stage__published_at__isnull=False,
        sides__player=player,
        sides__forfeited=True,
    ).exclude(pairing_matches__match__outcome=Outcome.NO_SHOW)
    if not tournament.all_at_once:
        lost = lost.filter(stage=tournament.published_stages.last())
    if not (tables := list(lost)):
        return
    for pairing in tables:
        pairing.pairing_matches.filter(counts=True).update(owed_ruling=ruling, owed_places={})
        pairings.reopen(tournament, pairing, now)
    stages.pair_drafts_again(tournament, now)
    others = Side.objects.filter(pairing__in=tables).exclude(player=player)
    body = _("They are back in, so the match that they had forfeited is played after all.")
    keys = others.values_list("player", flat=True)
    news.tell(tournament, keys, _("your opponent is back"), body, now, ruling=ruling)


def check_in(tournament_id: int, player: Player, now: datetime) -> None:
    with access.changing(tournament_id, now) as tournament:
        access.check_status(tournament, Status.OPEN)
        if not tournament.is_checking_in(now):
            raise WrongTime(_("Check-in is not open."))
        own = tournament.entrants.filter(player=player, status__in=WILLING)
        if not own.update(has_checked_in=True):
            raise Forbidden(_("You have not entered this tournament."))


def set_seed(
    tournament_id: int, player: Player, seed: int | None, by: Player, now: datetime
) -> None:
    with access.ruling(tournament_id, by, now, Status.OPEN) as tournament:
        if (entrant := entrant_of(tournament, player)) is None:
            raise InvalidInput(_("%(name)s has not entered.") % {"name": player})
        want_seeds(tournament, {player.pk: seed})
        before, after = (each or _("by rating") for each in (entrant.wanted_seed, seed))
        text = _("Changed %(name)s’s seed: %(before)s → %(after)s.") % {
            "name": mention(player.pk),
            "before": before,
            "after": after,
        }
        log.record(tournament, by, now, text, is_own=by == player)


def want_seeds(tournament: Tournament, seeds: Mapping[int, int | None]) -> None:
    """Whoever had one of these seeds goes back to being seeded by rating."""
    tournament.entrants.filter(wanted_seed__in=seeds.values()).update(wanted_seed=None)
    entrants = list(tournament.entrants.filter(player__in=seeds))
    for entrant in entrants:
        entrant.wanted_seed = seeds[entrant.player_id]
    Entrant.objects.bulk_update(entrants, ["wanted_seed"], batch_size=200)


def admit(tournament: Tournament, players: Sequence[Player], now: datetime) -> None:
    """For players who are not in yet. Before the start, those past the cap wait for a place."""
    if any(player.is_guest for player in players):
        raise Forbidden(_("Guests cannot play in tournaments. Those need an account."))
    if tournament.status == Status.PLAYING:
        for player in players:
            _admit_late(tournament, player, now)
        stages.pair_drafts_again(tournament, now)
        return
    earlier = tournament.entrants.filter(player__in=players)
    seeds = dict(earlier.values_list("player", "wanted_seed"))
    # Made anew, so that they join the back of the queue.
    earlier.delete()
    _check_room(tournament, tournament.entrants.filter(status__in=WILLING).count(), len(players))
    free = _free_places(tournament) if tournament.cap else len(players)
    Entrant.objects.bulk_create(
        Entrant(
            tournament=tournament,
            player=player,
            status=EntryStatus.ENTERED if position < free else EntryStatus.WAITING,
            entered_at=now,
            has_checked_in=tournament.is_checking_in(now),
            wanted_seed=seeds.get(player.pk),
        )
        for position, player in enumerate(players)
    )


def fill_from_waiting_list(tournament: Tournament, now: datetime) -> None:
    waiting = tournament.entrants.filter(status=EntryStatus.WAITING).values_list(
        "player", flat=True
    )
    lucky = list(waiting[: _free_places(tournament)] if tournament.cap else waiting)
    tournament.entrants.filter(player__in=lucky).update(status=EntryStatus.ENTERED)
    news.tell(
        tournament, lucky, _("you have a place"), _("You are off the waiting list, and in."), now
    )


def _free_places(tournament: Tournament) -> int:
    return max(0, (tournament.cap or 0) - tournament.active_entrants.count())


def _check_room(tournament: Tournament, present: int, coming: int) -> None:
    """A waiting list may be as long again as the largest field."""
    kind = Format(tournament.format)
    has_list = tournament.cap is not None and tournament.status == Status.OPEN
    most, total = MOST_PLAYERS[kind], present + coming
    if has_list and total > 2 * most:
        raise InvalidInput(
            _(
                "This format takes at most %(most)s players, and as many on its waiting "
                "list. This would make %(total)s."
            )
            % {"most": intcomma(most), "total": intcomma(total)}
        )
    if not has_list and total > most:
        raise InvalidInput(
            _("This format takes at most %(most)s players. This would make %(total)s.")
            % {"most": intcomma(most), "total": intcomma(total)}
        )


def _admit_late(tournament: Tournament, player: Player, now: datetime) -> None:
    """Somebody who had left comes back with their results, and a clean sheet."""
    published = tournament.published_stages.count()
    entrant = entrant_of(tournament, player) or Entrant(tournament=tournament, player=player)
    is_new = entrant.seed is None
    if is_new:
        if tournament.format == Format.SWISS and published >= (tournament.stage_count or 0):
            raise WrongTime(_("The last stage has begun, so it is too late to enter."))
        last_seed = tournament.entrants.aggregate(last=Max("seed"))["last"]
        _check_room(tournament, last_seed, 1)
        entrant.seed, entrant.is_late, entrant.entered_at = last_seed + 1, True, now
    elif tournament.is_knockout and not formats.may_return(
        snapshot.read(tournament).event, player.pk
    ):
        raise WrongTime(
            _(
                "The bracket has moved on without %(name)s. To bring them back, have "
                "their last table played again."
            )
            % {"name": player}
        )
    entrant.status = EntryStatus.ENTERED
    entrant.save()
    entrant.no_shows.all().delete()
    if is_new and tournament.is_knockout:
        _seat_in_bracket(tournament, entrant, published)


def _seat_in_bracket(tournament: Tournament, entrant: Entrant, published: int) -> None:
    if not published:
        # No bracket is public yet, so it is drawn again with them in it.
        entrant.is_late = False
        entrant.save()
        return
    table = formats.late_table(snapshot.read(tournament).event, entrant.player_id)
    if table is None:
        raise WrongTime(
            _(
                "There is no place for %(name)s: a late entrant to a knockout takes "
                "somebody’s bye, and only during the first stage."
            )
            % {"name": entrant.player}
        )
    pairing = tournament.pairings.get(stage__number=table.stage, slot=table.slot)
    pairing.deadline = pairings.deadline_from(tournament, entrant.entered_at)
    pairings.reseat({pairing: table})
    others = set(table.players) - {entrant.player_id}
    body = _("A late entrant has taken its place, so you have a match to play.")
    news.tell(tournament, others, _("your bye is gone"), body, entrant.entered_at)
