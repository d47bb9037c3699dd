"""A guest's page, from which others mute, block and report them."""

from tests.security.cases import CHANGES, NO_SUCH_METHOD, PLAYERS, Case, each, players

CASES = [
    Case("/players/$guest_handle", each(200, guest=302), NO_SUCH_METHOD),
    Case("/players/$guest_handle/relation", players(302), players(CHANGES, guest=302), "add=block"),
    Case("/players/$guest_handle/relation", None, players(302), "add=follow"),
    Case("/players/$guest_handle/report", PLAYERS, players(CHANGES, guest=200), "note=Rude"),
]
