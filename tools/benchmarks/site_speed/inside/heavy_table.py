import random
import re
from pathlib import Path

from django.db import transaction
from django.utils import timezone

from accounts.actions import create_scripted_player
from games.lobby.plans import TablePlan
from games.matches.models import ChatMessage, Match
from games.rules.catalogue import set_up
from tools.benchmarks.site_speed.inside.originals import make_a_move, seat
from tools.benchmarks.site_speed.inside.sign_ins import signed_in

_RULES = Path(__file__).resolve().parents[4] / "docs" / "rules.md"


@transaction.atomic
def lay():
    """Eight seats and four rounds, after two calls, with a full chat. Its path, and who moves."""
    players = [create_scripted_player(f"a-talkative-player-{n}") for n in range(8)]
    game = set_up("poker", {"start_cards": 4, "board": 5, "open_rounds": 4}, 8)
    match_id = seat(players, TablePlan(game))
    for number in range(1, 27):
        make_a_move(match_id, wants_to_call=number % 9 == 0)
    # Words in no order compress worse than real talk does.
    rng, words = random.Random(0), re.findall("[a-z]+", _RULES.read_text())
    ChatMessage.objects.bulk_create(
        ChatMessage(
            match_id=match_id,
            author=rng.choice(players),
            text=" ".join(rng.choices(words, k=12)),
            at=timezone.now(),
        )
        for _ in range(200)
    )
    return f"/m/{match_id}", signed_in(Match.objects.get(pk=match_id).turn_player).session
