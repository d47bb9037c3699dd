"""The words in which the tables of routes are written."""

from dataclasses import dataclass

from tests.security.world import VISITORS

# An answer is one of these, or else a status. With any but the first, no row changes.
# A refusal in words is the same page again (200), or a redirect that carries them (302).
CHANGES = "changes something"
SIGNS_IN_OR_OUT = "is signed in or out"
SIGN_IN = "is sent to sign in"

# Anywhere else, a guest is refused wherever a stranger is sent to sign in.
OPEN_TO_GUESTS = (
    *("/m/", "/new", "/r/", "/talk/", "/players/", "/move/", "/accounts/guest/"),
    *("/accounts/notices/", "/accounts/data/", "/accounts/people/"),
    # A guest can decline the invitation that a room's new club gave them.
    "/clubs/$back_room/leave",
    # These lead to signing in, and the admin site's page for that refuses a guest.
    *("/accounts/2fa/authenticate/", "/accounts/login/", "/admin/"),
    *("/accounts/discord/", "/accounts/google/", "/accounts/oidc/", "/accounts/signup/finish/"),
)


def each(usual, **others):
    """What every visitor gets. Unless it says, a guest gets what the spectator does."""
    assert set(others) <= set(VISITORS)
    return dict.fromkeys(VISITORS, usual) | {"guest": others.get("spectator", usual)} | others


def players(usual, **others):
    return each(usual, **{"stranger": SIGN_IN} | others)


def callers(usual, **others):
    return each(usual, **{"stranger": 401, "guest": 401} | others)


def by(*rightful):
    return dict.fromkeys(rightful, CHANGES)


@dataclass(frozen=True)
class Case:
    """`path` and `body` hold $names from the world. Without `get`, another case has tried it."""

    path: str
    get: dict | None
    post: dict
    body: str = ""

    def __post_init__(self):
        tables = {name: each for name in ("get", "post") if (each := getattr(self, name))}
        needs_a_player = any(answers["stranger"] == SIGN_IN for answers in tables.values())
        if needs_a_player and not self.path.startswith(OPEN_TO_GUESTS):
            for name, answers in tables.items():
                if answers["guest"] == answers["spectator"] and answers["stranger"] != 200:
                    object.__setattr__(self, name, answers | {"guest": 403})

    @property
    def is_api(self):
        return self.path.startswith("/api/")

    def __str__(self):
        return f"{self.path} {self.body}".strip()


ANYONE = each(200)
PLAYERS = players(200)
NO_SUCH_METHOD = each(405)


def public(*paths):
    return [Case(path, ANYONE, NO_SUCH_METHOD) for path in paths]
