"""How a guest keeps what they have. An account is only led elsewhere."""

from tests.security.cases import ANYONE, CHANGES, Case, each, players

ONLY_A_GUESTS = players(302, guest=200)
NO_CLAIM = players(302, guest=403)

CASES = [
    Case("/accounts/guest/", ONLY_A_GUESTS, players(302, guest=CHANGES), "name=Sam"),
    Case("/accounts/guest/", None, players(302, guest=CHANGES), "address=zoe@example.invalid"),
    Case("/accounts/guest/", None, ONLY_A_GUESTS, "code=12345678"),
    Case("/accounts/guest/", None, players(302, guest=CHANGES), "forget_address="),
    Case("/accounts/guest/move/", players(302), ONLY_A_GUESTS),
    Case("/accounts/guest/take-along/", NO_CLAIM, NO_CLAIM, "answer=yes"),
    Case("/accounts/guest/take-along/", None, NO_CLAIM, "answer=back"),
    Case("/move/$move_link", ANYONE, each(200, stranger=CHANGES), "instead_of="),
    Case(f"/move/1/{'0' * 32}", each(404), each(404), "instead_of="),
]
