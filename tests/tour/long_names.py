"""Makes every name as long as it may be, in wide letters with nowhere to break."""

import re
from dataclasses import replace

from accounts.models import Club, Player
from games.ladders.models import Ladder
from games.tournaments.models import Tournament


def lengthen_names():
    """Returns a function that makes a visit use the players' new names."""
    for model in (Club, Ladder, Tournament):
        for key, name in model.objects.values_list("pk", "name"):
            model.objects.filter(pk=key).update(name=_longest(f"{name} ", model, "name"))
    names = Player.objects.values_list("username", flat=True)
    longer = {name: _longest(name, Player, "username") for name in names}
    for name, long_name in longer.items():
        Player.objects.filter(username=name).update(username=long_name)
    # Not the admin site's path, an email address or an event's slug.
    named = re.compile(rf"(?<=[^-\w])(?<!^/)({'|'.join(longer)})(?![-\w@%])")

    def renamed(text):
        return text and named.sub(lambda found: longer[found[0]], text)

    return lambda visit: replace(visit, path=renamed(visit.path), body=renamed(visit.body))


def _longest(name, model, field):
    length = model._meta.get_field(field).max_length
    return (name + "8W" * length)[:length]
