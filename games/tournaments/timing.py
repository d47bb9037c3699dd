"""Stage deadlines and pauses, and what an organiser does about a slow table."""

from datetime import datetime, timedelta

from django.db.models import F, Max, Min, QuerySet
from django.utils.translation import gettext as _

from accounts.audit import mention
from accounts.models import Player
from games.engine import clocks
from games.matches import deadlines, officials, pauses
from games.matches.access import lock
from games.matches.errors import InvalidInput
from games.matches.models import Match
from games.matches.reasons import checked_reason
from games.notifications import actions as notices
from games.tournaments import access, log, news, pairings
from games.tournaments.access import Outdated, WrongTime
from games.tournaments.models import PairingMatch, Side, Status, Tournament
from liars.lib.digests import digest

LONGEST_STAGE = 365 * clocks.DAY


def pause(tournament_id: int, by: Player, reason: str, now: datetime) -> None:
    with access.ruling(tournament_id, by, now, Status.PLAYING) as tournament:
        if tournament.paused_at:
            raise WrongTime(_("It is already paused."))
        text = _("Paused every clock and deadline.")
        line = log.record_for_all(tournament, by, now, text, reason)
        credit_outages(tournament, now)
        tournament.paused_at = now
        pauses.pause_together(_live_match_ids(tournament), now)
        news.tell_everyone(tournament, _("paused"), text, now, ruling=line)


def resume(tournament_id: int, by: Player, reason: str, now: datetime) -> None:
    with access.ruling(tournament_id, by, now, Status.PLAYING) as tournament:
        if tournament.paused_at is None:
            raise WrongTime(_("It is not paused."))
        text = _("Resumed every clock and deadline.")
        line = log.record_for_all(tournament, by, now, text, reason)
        _put_off(tournament, now - tournament.paused_at)
        pauses.resume_together(_live_match_ids(tournament), tournament.paused_at, now)
        tournament.paused_at, tournament.credited_until = None, now
        news.tell_everyone(tournament, _("the clocks run again"), text, now, ruling=line)


def digest_of_deadline(tournament: Tournament) -> str:
    """Of the stage that is being played, and when it ends."""
    running = pairings.undecided(tournament)
    return digest(*running.aggregate(Max("stage__number"), Max("deadline")).values())


def extend(
    tournament_id: int, seconds: int, seen: str, by: Player, reason: str, now: datetime
) -> None:
    """Every table that is being played. One with no deadline gets one, so long from now.

    `seen` is the digest of the deadline that the organiser meant.
    """
    with access.ruling(tournament_id, by, now, Status.PLAYING) as tournament:
        if not 0 < seconds <= LONGEST_STAGE:
            raise InvalidInput(
                _("A deadline moves by up to %(length)s.")
                % {"length": clocks.in_words(LONGEST_STAGE)}
            )
        running, length = pairings.undecided(tournament), clocks.in_words(seconds)
        if not running.exists():
            raise WrongTime(_("No table is being played."))
        if seen != digest_of_deadline(tournament):
            raise Outdated(
                _("The stage or its deadline has changed since you opened this page. Look again.")
            )
        if running.exclude(deadline=None).exists():
            _put_off(tournament, timedelta(seconds=seconds))
            latest = running.aggregate(latest=Max("deadline"))["latest"]
            soonest = pairings.soonest_deadline(tournament, now)
            running.filter(deadline=None).update(deadline=max(latest, soonest))
            text = _("Extended the deadline by %(length)s.") % {"length": length}
        elif seconds < tournament.seconds_per_move:
            raise InvalidInput(
                _("A deadline must leave at least one move’s time, which is %(length)s.")
                % {"length": clocks.in_words(tournament.seconds_per_move)}
            )
        else:
            running.update(deadline=(tournament.paused_at or now) + timedelta(seconds=seconds))
            text = _(
                "Set a deadline in %(length)s, at which unfinished matches go to whoever is ahead."
            ) % {"length": length}
        line = log.record_for_all(tournament, by, now, text, reason)
        players = Side.objects.filter(pairing__in=running).values_list("player", flat=True)
        body = " ".join([text, _("It is now %(when)s.") % {"when": news.WHEN}])
        first = running.aggregate(first=Min("deadline"))["first"]
        news.tell(tournament, players, _("a new deadline"), body, now, when=first, ruling=line)


def add_time(
    tournament_id: int, pairing_id: int, player_id: int, by: Player, reason: str, now: datetime
) -> None:
    """One whole clock, for the player whom the organiser saw to move at that table."""
    with access.ruling(tournament_id, by, now, Status.PLAYING) as tournament:
        reason, table = checked_reason(reason), tournament.pairings.filter(pk=pairing_id)
        link = tournament.live_matches.filter(pairing=pairing_id).first()
        if link is None:
            raise WrongTime(_("No match is being played at that table."))
        if lock(link.match_id)[0].turn_player_id != player_id:
            raise Outdated(_("That player has moved since you opened this page."))
        officials.add_time(link.match_id, by, reason, now)
        if is_own := log.sits_at(by, table):
            table.update(has_own_ruling=True)
        length = clocks.in_words(link.match.seconds_per_move)
        name = mention(player_id)
        log.record(
            tournament,
            by,
            now,
            _("Added %(length)s to %(name)s’s turn.") % {"length": length, "name": name},
            reason,
            is_own,
        )


def intervene(match_id: str, act: officials.Act, by: Player, reason: str, now: datetime) -> None:
    """An admin's act on one of a tournament's matches, which then shows in its public log."""
    link = PairingMatch.objects.select_related("pairing__stage").get(match=match_id)
    with access.changing(link.tournament_id, now) as tournament:
        act(match_id, by, reason, now)
        if link.pairing:
            is_own = log.sits_at(by, tournament.pairings.filter(pk=link.pairing.pk))
            words: dict[officials.Act, str] = {
                officials.add_time: _("Added a clock to the running turn at %(table)s."),
                officials.pause: _("Paused the clock at %(table)s."),
                officials.resume: _("Resumed the clock at %(table)s."),
                officials.call_off: _("Called off the match at %(table)s, to be played again."),
            }
            text = words[act] % {"table": pairings.label(tournament, link.pairing)}
            log.record(tournament, by, now, text, reason, is_own)


def nudge(tournament: Tournament, match_ids: list[str], by: Player, now: datetime) -> None:
    """Whoever is to move in these matches, at most once a turn."""
    access.check_runs(by, tournament, now)
    for match in Match.objects.filter(pk__in=_live_match_ids(tournament), ended_at=None):
        if match.pk in match_ids:
            notices.nudge(match, by, now)


def credit_outages(tournament: Tournament, now: datetime) -> bool:
    """Puts deadlines off by as long as the site was down or paused. Whether any moved."""
    since, up_until = tournament.credited_until, pauses.site_open_until(now)
    if tournament.paused_at or since is None or up_until is None or up_until <= since:
        return False
    lost = deadlines.time_site_was_stopped(since, up_until)
    tournament.credited_until = up_until
    tournament.save(update_fields=["credited_until"])
    has_moved = bool(lost) and _put_off(tournament, lost) > 0
    if has_moved and lost >= clocks.LONG_OUTAGE:
        length = clocks.in_words(round(lost.total_seconds()), most_units=2)
        log.record(
            tournament,
            None,
            now,
            _("The site was stopped, so deadlines are %(length)s later.") % {"length": length},
        )
    return has_moved


def _live_match_ids(tournament: Tournament) -> QuerySet[PairingMatch, str]:
    return tournament.live_matches.values_list("match", flat=True)


def _put_off(tournament: Tournament, by: timedelta) -> int:
    running = pairings.undecided(tournament).exclude(deadline=None)
    return running.update(deadline=F("deadline") + by)
