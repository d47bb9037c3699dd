from django.utils import timezone
from django.utils.translation import gettext as _
from ninja import NinjaAPI, Query, Status

from accounts.models import Player
from accounts.names import BotName
from games import player_actions
from games.api import errors, rooms, schemas, tournaments
from games.api.auth import Token, open_unless_sign_in_is_required
from games.api.common import TokenRequest, answers, ladder_to_play_on, refuse_a_body
from games.ladders import access, ranks, standings
from games.lobby import actions as lobby
from games.lobby.plans import TablePlan, has_coach
from games.matches import models, parties, queries, turns
from games.matches.errors import Forbidden, InvalidInput
from games.matches.seat_view import MatchView, latest_view, match_view
from games.rules.catalogue import set_up
from games.rules.phrasing import quoted

# No docs page: the stock one loads its scripts from a CDN.
api = NinjaAPI(
    title="Liars",
    version="1",
    auth=Token(),
    docs_url=None,
    docs_decorator=open_unless_sign_in_is_required,
)
errors.install(api)
api.add_router("", rooms.router)
api.add_router("", tournaments.router)


def _shown(view: MatchView) -> schemas.Match:
    ladder = access.ladder_of(view.table.id).slug if view.table.rated else None
    return schemas.match_from(view, ladder)


def _challenged(name: str) -> Player:
    if player := Player.objects.named(name):
        return player
    raise InvalidInput(_("Nobody here is called %(name)s.") % {"name": quoted(name)})


@api.get("/me", response=answers(schemas.Me))
def me(request: TokenRequest) -> schemas.Me:
    return schemas.Me(
        username=request.auth.username,
        bot=request.auth.is_bot,
        your_turn=list(queries.awaiting_move(request.auth)),
        invitations=queries.awaiting_answer(request.auth),
    )


@api.post("/me/bot", response=answers(schemas.Me))
def become_bot(request: TokenRequest) -> schemas.Me:
    """Only before the account has played, and for good."""
    refuse_a_body(request)
    player_actions.declare_bot(request.auth, _("Declared through the API"))
    return me(request)


@api.post("/matches", response=answers(schemas.Match, 201))
def create_match(request: TokenRequest, body: schemas.NewMatch) -> Status[schemas.Match]:
    ladder = None if body.ladder is None else ladder_to_play_on(body.ladder, request.auth)
    if ladder and not ladder.is_the_sites and ladder.game == body.game:
        fixed = {"seats": ladder.seat_count, "seconds_per_move": ladder.seconds_per_move}
        given = body.model_dump(exclude_unset=True)
        body = body.model_copy(update=fixed | given | {"rules": ladder.rules | body.rules})
    game = set_up(body.game, body.rules, body.seats)
    plan = TablePlan(
        game,
        body.seconds_per_move,
        body.private,
        body.bots,
        challenged=list(dict.fromkeys(map(_challenged, body.challenge))),
        allows_vacation=body.allows_vacation,
        pauses_weekends=body.pauses_weekends,
        least_reliability=body.least_reliability,
        ladder=ladder,
        coach=has_coach(body.coach, game, body.bots),
    )
    match_id = lobby.open_table(request.auth, plan, timezone.now())
    return Status(201, get_match(request, match_id))


@api.get("/matches/{match_id}", response=answers(schemas.Match))
def get_match(request: TokenRequest, match_id: str, key: str = "") -> schemas.Match:
    return _shown(latest_view(match_id, request.auth, key))


@api.post("/matches/{match_id}/join", response=answers(schemas.Match))
def join(request: TokenRequest, match_id: str, key: str = "") -> schemas.Match:
    refuse_a_body(request)
    lobby.join(match_id, request.auth, key, timezone.now())
    return get_match(request, match_id)


@api.get("/matches/{match_id}/legal-moves", response=answers(schemas.LegalMoves))
def legal_moves(request: TokenRequest, match_id: str) -> schemas.LegalMoves:
    view = latest_view(match_id, request.auth)
    return schemas.LegalMoves(version=view.table.version, moves=view.legal_moves)


@api.post("/matches/{match_id}/moves", response=answers(schemas.Match))
def move(request: TokenRequest, match_id: str, body: schemas.Move) -> schemas.Match:
    now = timezone.now()
    try:
        view = turns.move(match_id, request.auth, body.version, body.move, now)
    except Forbidden:
        # To an outsider, a private match does not exist.
        queries.table_for(match_id, request.auth)
        raise
    if view.table.party_id:
        # A program has no page open to say that it is here for the next deal.
        parties.note_seen(view.table.party_id, request.auth, now)
    return _shown(view)


@api.post("/matches/{match_id}/resign", response=answers(schemas.Match))
def resign(request: TokenRequest, match_id: str) -> schemas.Match:
    """At a table that has not started, the host cancels and anybody else leaves."""
    refuse_a_body(request)
    table = queries.table_for(match_id, request.auth)
    give_up = lobby.leave if table.status == models.Status.OPEN else turns.resign
    give_up(match_id, request.auth, timezone.now())
    return _shown(match_view(table, request.auth))


@api.get("/ladders/{slug}", response=answers(schemas.Standings))
def get_ladder(request: TokenRequest, slug: str, page: Query[schemas.Page]) -> schemas.Standings:
    ladder = access.named(slug, request.auth)
    lines = [
        schemas.Standing(player=name, bot=isinstance(name, BotName), rating=rating, matches=matches)
        for name, rating, matches in standings.ratings(ladder, page.offset, page.limit)
    ]
    return schemas.Standings(total=ranks.total(ladder), standings=lines)
