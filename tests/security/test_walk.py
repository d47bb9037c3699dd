"""Every route, as every visitor, and from other sites."""

from itertools import cycle
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.apps import apps
from django.contrib import admin
from django.urls import URLResolver, get_resolver, resolve

from tests.security import policy
from tests.security.cases import CHANGES, NO_SUCH_METHOD, SIGN_IN, Case
from tests.security.routes import CASES
from tests.security.routes.admin import MODEL_PAGES
from tests.security.walker import FROM_OUR_PAGE
from tests.security.world import VISITORS
from tests.support.html import HTMX

pytestmark = pytest.mark.django_db
PAGES = [case for case in CASES if not case.is_api]
WITHOUT_CSRF = {
    "^unsubscribe/(?P<key>[0-9a-f]{32})$": "Mail programs post to it. Its key is the proof.",
}


def routes(patterns=None, prefix=""):
    """Spelled as a match spells them."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(each.pattern).removeprefix("^" if prefix else "")
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, route)
        else:
            yield route, each.callback


def route_of(walker, case):
    """Raises for a case whose route has gone."""
    return resolve(urlsplit(walker.fill(case.path)).path).route


def admin_lists():
    return {
        model: f"/admin/{model._meta.app_label}/{model._meta.model_name}/"
        for model in filter(admin.site.is_registered, apps.get_models())
    }


def model_pages():
    return [
        Case(f"{path}{page}", {}, {}) for path in admin_lists().values() for page in MODEL_PAGES
    ]


def likeliest(case):
    """A visitor whose post has an effect, if anyone's has."""
    return next((name for name, answer in case.post.items() if answer == CHANGES), "admin")


def test_the_tables_know_every_route(walker):
    walked = {route_of(walker, case) for case in [*CASES, *model_pages()]}
    assert walked == set(dict(routes()))
    # A lost admin page would resolve to this.
    lost = [case.path for case in CASES if route_of(walker, case) == "admin/(?P<url>.*)$"]
    assert lost == ["/admin/nowhere"]


@pytest.mark.parametrize("case", CASES, ids=str)
def test_each_visitor_gets_what_the_table_says(walker, case):
    wanted = {"GET": case.get, "POST": case.post}
    # Where the method is refused to everybody, the two extremes stand for all.
    for method, answers in wanted.items():
        if answers == NO_SUCH_METHOD:
            wanted[method] = {"stranger": 405, "admin": 405}
    wrong = {
        f"{method} as {visitor}": f"{got.answer} {got.changed or ''}, not {answer}"
        for method, answers in wanted.items()
        for visitor, answer in (answers or {}).items()
        if (got := walker.visit(method, case, visitor)).answer != answer
    }
    assert not wrong, wrong


def test_no_get_is_meant_to_change_anything():
    assert [str(case) for case in CASES if CHANGES in (case.get or {}).values()] == []


def test_htmx_is_refused_what_a_plain_form_is(walker):
    """It gets fragments of the table in answer, where a form gets a redirect."""
    for case in PAGES:
        if case.path.startswith("/m/$p") and CHANGES in case.post.values():
            for visitor in ("spectator", "suspended"):
                got = walker.visit("POST", case, visitor, **HTMX)
                assert bool(got.changed) == (case.post[visitor] == CHANGES), (str(case), visitor)


def test_every_models_admin_pages_are_for_admins(walker):
    """The other visitors take turns, since one wrapper guards them all."""
    outsiders = cycle(name for name in VISITORS if name != "admin")
    for case, visitor in zip(model_pages(), outsiders, strict=False):
        for method in ("GET", "POST"):
            assert walker.visit(method, case, visitor).answer == SIGN_IN, (case.path, visitor)
    for model, path in admin_lists().items():
        rows = model.objects.order_by("pk").values_list("pk", flat=True)[:1]
        for page in ("", *(f"{key}/change/" for key in rows)):
            assert walker.visit("GET", Case(path + page, {}, {}), "admin").answer == 200, path


def test_the_walk_would_notice_each_secret_that_a_page_can_show(walker):
    def seen_by(visitor, *paths):
        pages = (walker.visit("GET", Case(path, {}, {}), visitor) for path in paths)
        return set().union(*map(walker.secrets_in, pages))

    for visitor in ("owner", "opponent", "suspended"):
        for path in ("/m/$public_playing", "/api/v1/matches/$public_playing"):
            assert f"{visitor}'s hand" in seen_by(visitor, path), path
    pages = ["/m/$private_playing", "/m/$private_waiting", "/tournaments/$entering/desk/players"]
    pages += ["/accounts/data/download/", "/accounts/2fa/recovery-codes/"]
    pages += ["/clubs/$back_room/desk/invite", "/clubs/$regulars/calendar"]
    secrets = walker.world.secrets
    assert seen_by("owner", *pages) == {
        name for name in secrets if "owner" in secrets[name].known_to
    }


def test_only_the_listed_pages_go_without_csrf():
    exempt = {route for route, view in routes() if getattr(view, "csrf_exempt", False)}
    assert {route for route in exempt if not route.startswith("api/")} == set(WITHOUT_CSRF)


@pytest.mark.parametrize(
    "forged",
    [
        {"Origin": FROM_OUR_PAGE["Origin"]},
        FROM_OUR_PAGE | {"Origin": "http://testserver:8001"},
    ],
    ids=["no token", "another origin"],
)
def test_a_forged_post_is_refused(walker, forged):
    for case in {route_of(walker, case): case for case in reversed(PAGES)}.values():
        if route_of(walker, case) not in WITHOUT_CSRF:
            got = walker.send("POST", case, walker.cookies(likeliest(case)) | forged)
            assert (got.answer, "That form had expired" in got.text) == (403, True), str(case)
            assert policy.breaches(got) == []


def test_the_api_ignores_cookies(walker):
    signed_in = walker.cookies("owner") | FROM_OUR_PAGE
    for case in CASES:
        for method, answers in {"GET": case.get, "POST": case.post}.items():
            if case.is_api and answers["stranger"] == 401:
                assert walker.send(method, case, signed_in).answer == 401, str(case)
    both = walker.credentials(me := Case("/api/v1/me", {}, {}), "rival") | signed_in
    assert walker.send("GET", me, both).json()["username"] == "rival"


def test_metrics_take_the_operators_token_and_no_players(walker, settings):
    def gets(token):
        case = Case("/metrics", {}, {})
        return walker.visit("GET", case, "stranger", Authorization=f"Bearer {token}").answer

    assert [gets(settings.METRICS_TOKEN), gets(walker.world.tokens["admin"])] == [200, 401]
    settings.METRICS_TOKEN = None
    assert gets("") == 404


def test_errors_and_static_files_keep_the_policy(walker, monkeypatch):
    def gets(path, **headers):
        return walker.visit("GET", Case(path, {}, {}), "stranger", **headers).answer

    assert gets("/static/app.js") == gets("/static/admin/css/base.css") == 200
    assert gets("/nowhere") == gets("/static/nothing.js") == 404
    assert gets("/accounts/tokens") == 301
    assert gets("/", Host="other.invalid") == 400
    monkeypatch.setattr("games.web.lobby.lists.render", None)
    monkeypatch.setattr(walker.client, "raise_request_exception", False)
    assert gets("/lobby") == 500


def test_no_template_holds_what_the_policy_would_block():
    """For the states and fragments that the walk does not reach. Mail is under no policy."""
    folder = Path(__file__).parents[2] / "templates"
    pages = [path for path in folder.rglob("*.html") if path.parent.name != "mail"]
    assert len(pages) > 100
    assert [path for path in pages if policy.blocked_in(path.read_text())] == []


@pytest.mark.parametrize(
    "markup",
    [
        "<script>go()</script>",
        "<style>a {}</style>",
        '<p class="a" style="top: 0">',
        '<a\nonclick="go()">',
        '<a hx-on:click="go()">',
        '<a href="javascript:go()">',
        '<script src="https://cdn.invalid/a.js">',
    ],
)
def test_the_policys_check_knows_what_is_blocked(markup):
    assert policy.blocked_in(markup)
