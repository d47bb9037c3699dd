"""Awards a table, corrects its result, or has it played again, just as was previewed."""

from datetime import datetime

from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils.translation import gettext as _

from accounts.models import AuditEntry, Player
from games.matches.reasons import checked_reason
from games.tournaments import access, log, news, pairings, stages
from games.tournaments.access import Outdated
from games.tournaments.effects import OPEN_TO_RULINGS, Effects, Order, preview
from games.tournaments.models import Entrant, NoShow, Pairing, Status, Tournament


def rule(
    tournament_id: int,
    pairing_id: int,
    order: Order,
    seen: str,
    by: Player,
    reason: str,
    now: datetime,
) -> None:
    """`seen` is the preview's digest. The director then stops and starts matches to suit."""
    with access.ruling(tournament_id, by, now, *OPEN_TO_RULINGS) as tournament:
        reason, effects = checked_reason(reason), preview(tournament, pairing_id, order, by)
        if effects.digest != seen:
            raise Outdated(
                _("Play has moved on since that preview. This is what would change now.")
            )
        pairing = tournament.pairings.select_related("stage").get(pk=pairing_id)
        concerned = effects.concerned
        line = _record(tournament, pairing, effects, by, by.pk in concerned, reason, now)
        for match_id, new in effects.results.items():
            tournament.pairing_matches.filter(match=match_id).update(
                owed_ruling=line, owed_places=new.places, owed_places_are_rated=new.may_be_rated
            )
        pairing.has_own_ruling |= line.is_own
        forgiven = NoShow.objects.filter(pairing_match__pairing=pairing)
        (forgiven if order is None else forgiven.filter(entrant__player__in=order)).delete()
        if order is None:
            pairings.reopen(tournament, pairing, now)
            returning = tournament.entrants.filter(player__in=effects.returning)
            returning.update(status=Entrant.Status.ENTERED)
        else:
            how = Pairing.Decision.CORRECTED if pairing.decision else Pairing.Decision.AWARDED
            pairings.decide(pairing, order, how)
        _strike(tournament, [effects.so_far.pairing_ids[table] for table in effects.struck])
        stages.pair_drafts_again(tournament, now)
        if tournament.status == Status.FINISHED:
            tournament.status = Status.PLAYING
        bodies = {key: _for_player(effects, key) for key in concerned}
        headline = _("a ruling bears on your table")
        news.tell_each(tournament, bodies, headline, now, "tournament_log", ruling=line)


def _for_player(effects: Effects, key: int) -> str:
    table = effects.after
    if key not in table.players:
        return _("An earlier result has changed, so a table of yours is struck out.")
    stage = table.stage
    if table.places is None:
        return _("Your table in stage %(stage)s is played again.") % {"stage": stage}
    if key in table.forfeited:
        return _("In stage %(stage)s you now forfeit.") % {"stage": stage}
    place, players = ordinal(table.place_of(key)), len(table.players)
    return _("In stage %(stage)s you now count as %(place)s of %(players)s.") % {
        "stage": stage,
        "place": place,
        "players": players,
    }


def _strike(tournament: Tournament, pairing_ids: list[int]) -> None:
    tournament.pairing_matches.filter(pairing__in=pairing_ids).update(counts=False)
    tournament.pairings.filter(pk__in=pairing_ids).delete()
    tournament.stages.filter(pairings=None).delete()


def _record(
    tournament: Tournament,
    pairing: Pairing,
    effects: Effects,
    by: Player,
    is_own: bool,
    reason: str,
    now: datetime,
) -> AuditEntry:
    before, after = effects.before, effects.after
    if after.places is None:
        words = _("Restarted %(table)s: %(before)s → played again.")
    elif before.places:
        words = _("Corrected %(table)s: %(before)s → %(after)s.")
    else:
        words = _("Awarded %(table)s: %(before)s → %(after)s.")
    results = {"before": log.table_in_words(before), "after": log.table_in_words(after)}
    sentences = [words % {"table": pairings.label(tournament, pairing), **results}]
    for table in effects.struck:
        result = log.table_in_words(table)
        sentences.append(
            _("Struck out in stage %(stage)s: %(result)s.")
            % {"stage": table.stage, "result": result}
        )
    if effects.returning:
        sentences.append(_("Entered %(names)s again.") % {"names": log.mentions(effects.returning)})
    return log.record(tournament, by, now, " ".join(sentences), reason, is_own)
