from games.ladders.models import Ladder
from games.ladders.verify import differences
from games.matches.replay import first_difference


def replay(match_ids):
    """What `liars verify` would say of these matches, and of the ladder."""
    of_matches = filter(None, map(first_difference, match_ids))
    return [*of_matches, *differences(Ladder.objects.get(slug="poker").pk)]
