import random

import pytest

from games.matches import turns
from games.rooms import dealing

# Read on import, since every test plays with seeded ones in their place.
_SHUFFLERS = {"cards": turns._shuffler, "tables": dealing._shuffler}


@pytest.mark.parametrize("name", _SHUFFLERS)
def test_a_site_shuffles_with_the_systems_own_randomness(name):
    assert isinstance(_SHUFFLERS[name], random.SystemRandom)
