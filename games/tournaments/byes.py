"""Half-point byes, which a player of a Swiss asks for or an organiser grants."""

from datetime import datetime

from django.utils.translation import gettext as _

from accounts.audit import mention
from accounts.models import Player
from games.engine.formats.event import Bye, Format, Table
from games.engine.formats.terms import planned_stages
from games.matches.errors import InvalidInput
from games.matches.reasons import checked_reason
from games.tournaments import access, entries, log, news, pairings, stages
from games.tournaments.models import LIVE, Entrant, Side, Tournament


def stages_ahead(tournament: Tournament) -> range:
    """Those of a Swiss that have not begun."""
    if tournament.format != Format.SWISS or tournament.status not in LIVE:
        return range(0)
    entered = tournament.active_entrants
    last = tournament.stage_count or planned_stages(tournament.terms, max(2, entered.count()))
    return range(tournament.published_stages.count() + 1, last + 1)


def on_request(tournament: Tournament, entrant: Entrant, ahead: range) -> list[int]:
    """Never the last stage, in which a leader could sit on a lead."""
    if len(entrant.bye_stages) >= tournament.half_point_byes:
        return []
    return [stage for stage in ahead[:-1] if stage not in entrant.bye_stages]


def on_offer(tournament: Tournament, entrant: Entrant, ahead: range) -> list[int]:
    """To an organiser, also those that began without the player, as for a late entrant."""
    if tournament.format != Format.SWISS or entrant.status != Entrant.Status.ENTERED:
        return []
    own = Side.objects.filter(player=entrant.player_id).values("stage")
    missed = tournament.published_stages.exclude(pk__in=own)
    numbers = (*missed.values_list("number", flat=True), *ahead)
    return [stage for stage in numbers if stage not in entrant.bye_stages]


def request(tournament_id: int, player: Player, stage: int, reason: str, now: datetime) -> None:
    with access.changing(tournament_id, now) as tournament:
        entrant = _playing(tournament, player)
        if stage not in on_request(tournament, entrant, stages_ahead(tournament)):
            raise InvalidInput(
                _(
                    "You can ask for %(most)s in all, for a stage that has not begun and "
                    "is not the last. The organiser can grant others."
                )
                % {"most": tournament.half_point_byes}
            )
        text = _("Took a half-point bye for stage %(stage)s.") % {"stage": stage}
        log.record(tournament, player, now, text, reason=checked_reason(reason))
        _set(tournament, entrant, stage, now, is_wanted=True)


def grant(
    tournament_id: int, player: Player, stage: int, by: Player, reason: str, now: datetime
) -> None:
    with access.ruling(tournament_id, by, now, *LIVE) as tournament:
        reason, entrant = checked_reason(reason), _playing(tournament, player)
        if stage not in on_offer(tournament, entrant, stages_ahead(tournament)):
            raise InvalidInput(
                _("%(name)s has a table or a bye in stage %(stage)s, or there is no such stage.")
                % {"name": player, "stage": stage}
            )
        if begun := tournament.published_stages.filter(number=stage).first():
            pairings.add(begun, [Table(stage, (player.pk,), (1,), bye=Bye.REQUESTED)], None)
        text = _("Gave %(name)s a half-point bye for stage %(stage)s.") % {
            "name": mention(player.pk),
            "stage": stage,
        }
        line = log.record(tournament, by, now, text, reason, by == player)
        headline = _("a half-point bye for stage %(stage)s") % {"stage": stage}
        news.tell(tournament, [player.pk], headline, _("You sit it out."), now, ruling=line)
        _set(tournament, entrant, stage, now, is_wanted=True)


def take_back(tournament_id: int, player: Player, stage: int, by: Player, now: datetime) -> None:
    """By the player, or by an organiser."""
    with access.changing(tournament_id, now) as tournament:
        if by != player:
            access.check_runs(by, tournament, now)
        entrant = _playing(tournament, player)
        if stage not in entrant.bye_stages or stage not in stages_ahead(tournament):
            raise InvalidInput(_("Only a bye for a stage that has not begun can be taken back."))
        text = _("Took back %(name)s’s half-point bye for stage %(stage)s.") % {
            "name": mention(player.pk),
            "stage": stage,
        }
        log.record(tournament, by, now, text)
        _set(tournament, entrant, stage, now, is_wanted=False)


def _playing(tournament: Tournament, player: Player) -> Entrant:
    access.check_status(tournament, *LIVE)
    if tournament.format != Format.SWISS:
        raise InvalidInput(_("Only a Swiss has half-point byes."))
    entrant = entries.entrant_of(tournament, player)
    if entrant is None or entrant.status != Entrant.Status.ENTERED:
        raise InvalidInput(_("%(name)s is not playing in this tournament.") % {"name": player})
    return entrant


def _set(
    tournament: Tournament, entrant: Entrant, stage: int, now: datetime, is_wanted: bool
) -> None:
    others = [each for each in entrant.bye_stages if each != stage]
    entrant.bye_stages = sorted([*others, stage]) if is_wanted else others
    entrant.save()
    if any(draft.number >= stage for draft in tournament.drafts):
        stages.pair_drafts_again(tournament, now)
