"""The site's own ladders: one for each game in the catalogue, made when it is first asked for."""

from django.utils import timezone

from games.ladders.models import Ladder
from games.ladders.slugs import first_free
from games.rules.catalogue import GAMES


def for_every_game() -> list[Ladder]:
    known = {ladder.game: ladder for ladder in Ladder.objects.filter(organiser=None)}
    return [known.get(key) or _make(key) for key in GAMES]


def for_game(key: str) -> Ladder:
    return Ladder.objects.filter(organiser=None, game=key).first() or _make(key)


def _make(key: str) -> Ladder:
    """A club may have the game's key for its slug already.

    Two who make it at once choose the same slug, which is unique, so only one succeeds.
    """
    others = Ladder.objects.exclude(organiser=None, game=key)
    new = {"slug": first_free(key, others), "name": str(GAMES[key].title), "due_at": timezone.now()}
    return Ladder.objects.get_or_create(organiser=None, game=key, defaults=new)[0]
