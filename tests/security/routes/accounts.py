"""A player's own pages, and allauth's. Where a path or a body names a thing, it is the owner's."""

from tests.security.cases import (
    ANYONE,
    CHANGES,
    NO_SUCH_METHOD,
    PLAYERS,
    SIGN_IN,
    SIGNS_IN_OR_OUT,
    Case,
    by,
    each,
    players,
)

OWN = players(CHANGES)
LEADS_ON = players(302)
ONLY_THE_OWNERS = players(302, **by("owner"))
ENTRANCE = each(302, stranger=200, guest=200)
COMES_IN = each(302, **by("stranger", "guest"))
NEW_PASSWORD = "password1=another-long-one&password2=another-long-one"
HAS_CODES = players(404, owner=200)

CASES = [
    Case("/accounts/settings/", PLAYERS, OWN, "about=Hello&time_zone=UTC"),
    Case("/accounts/display/", ANYONE, each(302), "theme=dark&deck=four&sound=on&keys=off"),
    Case("/accounts/time/", PLAYERS, OWN, "automatic_vacation=on"),
    Case("/accounts/time/vacation/", LEADS_ON, OWN, "days=3"),
    Case("/accounts/notices/", PLAYERS, OWN, "digest_time=09:30"),
    Case("/accounts/notices/push/", LEADS_ON, OWN, "$subscription"),
    Case("/accounts/notices/push/remove/", LEADS_ON, ONLY_THE_OWNERS, "device=$device"),
    Case("/accounts/bot/", PLAYERS, players(302, **by("spectator", "rival", "admin"))),
    Case("/accounts/people/", PLAYERS, NO_SUCH_METHOD),
    Case("/accounts/data/", PLAYERS, players(CHANGES, guest=200), "proof=$password"),
    Case("/accounts/data/download/", PLAYERS, NO_SUCH_METHOD),
    Case("/accounts/tokens/", PLAYERS, OWN, "label=Another"),
    Case("/accounts/tokens/$spare_token/revoke/", LEADS_ON, ONLY_THE_OWNERS),
    Case("/accounts/email/", PLAYERS, OWN, "action_add=&email=other@example.invalid"),
    Case("/accounts/password/change/", PLAYERS, OWN, f"oldpassword=$password&{NEW_PASSWORD}"),
    Case("/accounts/password/set/", LEADS_ON, LEADS_ON, NEW_PASSWORD),
    Case("/accounts/reauthenticate/", PLAYERS, LEADS_ON, "password=$password"),
    # Ways in
    Case(
        "/accounts/signup/",
        ENTRANCE,
        COMES_IN,
        "username=newcomer&email=newcomer@example.invalid&password1=$password",
    ),
    Case("/accounts/login/", ENTRANCE, COMES_IN, "login=extra&password=$password"),
    Case(
        "/m/$public_waiting/sign-up",
        ENTRANCE,
        COMES_IN,
        "username=newcomer&email=newcomer@example.invalid&password1=$password",
    ),
    Case(
        "/m/$public_waiting/sign-in",
        ENTRANCE,
        COMES_IN,
        "login=extra&password=$password",
    ),
    Case(
        "/m/$private_waiting/sign-up",
        each(404, owner=302, opponent=302),
        each(404, owner=302, opponent=302),
        "username=newcomer&email=newcomer@example.invalid&password1=$password",
    ),
    Case("/accounts/login/", None, each(302), "login=owner&password=$password"),
    Case(
        "/accounts/logout/", each(200, stranger=302), each(SIGNS_IN_OR_OUT, stranger=302, guest=302)
    ),
    Case("/accounts/logout/", None, each(SIGNS_IN_OR_OUT, stranger=302), "for_good=1"),
    Case("/accounts/password/reset/", ANYONE, each(CHANGES), "email=extra@example.invalid"),
    # Providers. tests/accounts takes the steps that need an answer from one.
    Case("/accounts/google/login/", each(SIGN_IN), each(302, stranger=200, guest=200)),
    *(
        Case(
            f"/accounts/{provider}/login/callback/?code=1&state=1",
            each(302, stranger=SIGN_IN, guest=SIGN_IN),
            NO_SUCH_METHOD,
        )
        for provider in ("discord", "google", "oidc")
    ),
    Case("/accounts/signup/finish/", each(SIGN_IN), each(SIGN_IN), "username=newcomer"),
    Case("/accounts/connections/", PLAYERS, PLAYERS, "connect=google"),
    Case("/accounts/connections/", None, ONLY_THE_OWNERS, "disconnect=discord"),
    Case("/accounts/connections/confirm/", LEADS_ON, LEADS_ON, "provider=discord"),
    # Mailed links, which are their own proof
    Case("/unsubscribe/$unsubscribe_key", ANYONE, each(CHANGES)),
    Case(f"/unsubscribe/{'0' * 32}", each(404), each(404)),
    # This one also takes its account, which is none of the visitors'.
    Case("/accounts/confirm-email/$confirm_key/", *[players(403, guest=SIGN_IN)] * 2),
    Case(
        "/accounts/password/reset/key/$reset_user-$reset_key/", each(302), each(302), NEW_PASSWORD
    ),
    Case("/accounts/password/reset/key/$reset_user-set-password/", ANYONE, ANYONE, NEW_PASSWORD),
    # The second factor. tests/accounts takes the steps that need a session of their own.
    Case("/accounts/2fa/", PLAYERS, players(405)),
    Case("/accounts/2fa/authenticate/", *[players(302, guest=SIGN_IN)] * 2, "code=$recovery_code"),
    Case(
        "/accounts/2fa/reauthenticate/",
        players(302, owner=200),
        ONLY_THE_OWNERS,
        "code=$recovery_code",
    ),
    Case(
        "/accounts/2fa/totp/activate/", players(200, owner=302), players(200, owner=302), "code=1"
    ),
    Case("/accounts/2fa/totp/deactivate/", HAS_CODES, players(404, **by("owner"))),
    Case("/accounts/2fa/recovery-codes/", HAS_CODES, players(405)),
    Case("/accounts/2fa/recovery-codes/download/", HAS_CODES, players(404, owner=405)),
    Case("/accounts/2fa/recovery-codes/generate/", PLAYERS, players(200, **by("owner"))),
    # Pages that only say something
    *(
        Case(f"/accounts/{page}/", ANYONE, NO_SUCH_METHOD)
        for page in ("inactive", "confirm-email", "password/reset/done", "password/reset/key/done")
    ),
    Case("/privacy", ANYONE, NO_SUCH_METHOD),
    Case("/terms", each(404), NO_SUCH_METHOD),
    # allauth's mailed codes, which are switched off
    Case("/accounts/reauthenticate/code/", players(403), players(403)),
    Case("/accounts/reauthenticate/code/confirm/", players(403), players(403), "code=ABCDEF"),
    Case("/accounts/login/code/confirm/", each(302, stranger=SIGN_IN), LEADS_ON, "code=ABCDEF"),
]
