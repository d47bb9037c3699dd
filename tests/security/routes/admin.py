"""The admin site. The pages that every model has are walked as a group, in test_walk.py."""

from tests.security.cases import CHANGES, SIGN_IN, SIGNS_IN_OR_OUT, Case, each


def admins(answer):
    return each(SIGN_IN, admin=answer)


def action(page, name, row):
    body = f"action={name}&_selected_action=${row}&reason=Why"
    return Case(f"/admin/{page}/", None, admins(CHANGES), body)


# Each model has a list, and these.
MODEL_PAGES = ["", "add/", "1/history/", "1/delete/", "1/change/", "1/"]

CASES = [
    Case("/admin/", admins(200), admins(200)),
    Case("/admin/accounts/", admins(200), admins(200)),
    Case("/admin/nowhere", admins(404), admins(404)),
    Case("/admin/jsi18n/", admins(200), admins(405)),
    Case("/admin/logout/", each(302, admin=405), each(302, admin=SIGNS_IN_OR_OUT)),
    Case("/admin/password_change/", admins(302), admins(302)),
    Case("/admin/password_change/done/", admins(200), admins(405)),
    Case("/admin/r/0/0/", admins(404), admins(404)),
    Case(
        "/admin/autocomplete/?app_label=matches&model_name=match&field_name=rematch",
        admins(200),
        admins(405),
    ),
    Case(
        "/admin/login/",
        each(403, stranger=SIGN_IN, admin=302),
        each(403, stranger=SIGN_IN, admin=302),
        "username=admin&password=$password",
    ),
    Case(
        "/admin/accounts/player/$extra_id/change/",
        admins(200),
        admins(CHANGES),
        "is_active=on&is_superuser=on&reason=Why",
    ),
    Case("/admin/accounts/signupinvitation/", None, admins(CHANGES), "note=For a friend"),
    Case("/admin/accounts/sitesettings/", admins(200), admins(CHANGES), "name=Liars&contact=Me"),
    Case("/admin/matches/clockcredit/", None, admins(CHANGES), "pause=&reason=Why"),
    action("accounts/player", "turn_off_two_factor", "owner_id"),
    # The owner has a confirmed address, so even an admin is refused.
    Case(
        "/admin/accounts/player/",
        None,
        admins(302),
        "action=link_to_reset_password&_selected_action=$owner_id&reason=Why",
    ),
    action("accounts/signupinvitation", "revoke", "sign_up_invitation"),
    action("matches/match", "call_off", "private_playing"),
    action("ladders/ratedmatch", "void", "rated"),
    action("tournaments/tournament", "cancel", "running_id"),
    action("tournaments/entrant", "disqualify", "entrant_id"),
]
