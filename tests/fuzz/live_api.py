"""A site with something going on, and for each operation a request that it accepts."""

import json
from dataclasses import dataclass, field, replace
from urllib.parse import quote, urlencode

from django.db import transaction
from django.utils import timezone

from accounts import tokens
from accounts.actions import create_scripted_player
from tests.support import ladders, rooms, tables, tournaments


@dataclass(frozen=True)
class Request:
    token: str
    path: dict = field(default_factory=dict)
    query: dict = field(default_factory=dict)
    body: object = b""

    def send(self, client, operation):
        """Leaves the site as it was, so that no request spoils it for the next."""
        method, template = operation.split()
        path = template.format_map({name: _escaped(text) for name, text in self.path.items()})
        query = urlencode(self.query, doseq=True, errors="surrogatepass")
        body = self.body if isinstance(self.body, bytes) else json.dumps(self.body)
        headers = {"Authorization": f"Bearer {self.token}"}
        with transaction.atomic():
            response = client.generic(
                method, f"/api/v1{path}?{query}", body, "application/json", headers=headers
            )
            transaction.set_rollback(True)
        return response


def _escaped(text):
    return quote(str(text), safe="", errors="surrogatepass")


def good_requests(boss, ada, bo):
    """By operation. The organiser sends nearly all."""
    poker, club = ladders.site_ladder(), ladders.club(boss)
    ladders.result(poker, boss, ada)
    playing, duel = tables.start(boss, ada), tables.start(boss, bo, game="duel")
    for match in (playing, duel):
        tables.play(match, "1x3", "1x4", "call", "1x5")
        if match.turn_player != boss:
            tables.play(match, "1x6")
    private = tables.open_table(ada, private=True)
    entering = tournaments.create(boss, name="Entering")
    tournaments.add(entering, ada, bo)
    running = tournaments.start(boss, [ada, bo, *ladders.players(2)], name="Running")
    held = tournaments.start(boss, [ada, bo], name="Held", reviews_pairings=True)

    now = timezone.now()
    plain = Request(tokens.issue(boss, "fuzz", now))
    at_matches = [replace(plain, path={"match_id": match.pk}) for match in (playing, duel)]
    at_private = Request(plain.token, {"match_id": private.pk}, {"key": private.invitation_key})
    at_entering, at_running, at_held = (
        replace(plain, path={"slug": each.slug}) for each in (entering, running, held)
    )
    in_room = replace(plain, path={"code": rooms.open_room(boss, ada).code})
    terms = {"preset": "quick", "pace": "days", "forfeits": {"out": "Tea"}, "bots": ["easy"]}
    event = {"name": "Cup", "game": "poker", "seconds_per_move": 86400}
    return {
        "GET /me": [plain],
        "POST /me/bot": [Request(tokens.issue(create_scripted_player("new"), "fuzz", now))],
        "POST /matches": [
            replace(plain, body=body)
            for body in (
                {"game": "poker", "rules": {"board": 3, "forfeits": {"out": "Tea"}}},
                {"game": "duel", "rules": {"health": 4}, "bots": ["easy"]},
                {"game": "poker", "ladder": club.slug, "challenge": ["ada"]},
            )
        ],
        "GET /matches/{match_id}": [*at_matches, at_private],
        "POST /matches/{match_id}/join": [at_private],
        "GET /matches/{match_id}/legal-moves": at_matches,
        "POST /matches/{match_id}/moves": [
            replace(request, body={"version": match.version, "move": "3xK"})
            for request, match in zip(at_matches, (playing, duel), strict=True)
        ],
        "POST /matches/{match_id}/resign": at_matches,
        "GET /ladders/{slug}": [replace(plain, path={"slug": poker.slug})],
        "POST /rooms": [replace(plain, body=terms)],
        "GET /rooms": [plain],
        "GET /rooms/{code}": [in_room],
        "POST /rooms/{code}/join": [in_room],
        "POST /rooms/{code}/leave": [in_room],
        "POST /rooms/{code}/deal": [in_room],
        "POST /rooms/{code}/sit-out": [replace(in_room, body={"sits_out": True})],
        "POST /rooms/{code}/terms": [replace(in_room, body={"pace": "days"})],
        "POST /tournaments": [
            replace(plain, body=event | body)
            for body in (
                {"format": "swiss", "tiebreaks": ["wins"], "ladder": poker.slug},
                {"format": "knockout", "rules": {"forfeits": {"card": "Tea"}}},
                {"format": "round_robin"},
            )
        ],
        "GET /tournaments/{slug}": [at_entering, at_running, at_held],
        "POST /tournaments/{slug}/roster": [
            replace(request, body=b"boss\nzoe@club.invalid")
            for request in (at_entering, at_running)
        ],
        "POST /tournaments/{slug}/start": [at_entering],
        "POST /tournaments/{slug}/publish": [at_held],
    }
