"""Every page of the site, as HTML: each route, the errors of its forms, and the error pages."""

import json
import re
from pathlib import Path
from string import Template

from django.apps import apps
from django.contrib import admin
from django.db import transaction
from django.template.loader import render_to_string
from django.test import override_settings
from django.test.utils import setup_test_environment

from tests.security.cases import CHANGES
from tests.security.conftest import WALK_SETTINGS
from tests.security.routes import CASES
from tests.security.world import World
from tests.support.tables import seeded_shuffles
from tests.tour.distinct import distinct
from tests.tour.long_names import lengthen_names
from tests.tour.scenes import set_scenes
from tests.tour.taking import Page
from tests.tour.visit import Visit, templates_drawn

_VISITORS = ("owner", "stranger", "spectator", "admin")
_ERRORS = ("400", "403_csrf", "413", "429", "500", "503")
_QUICK = {
    "PASSWORD_HASHERS": ["django.contrib.auth.hashers.MD5PasswordHasher"],
    "WHITENOISE_AUTOREFRESH": True,
}


def save(path):
    """Draws every page in the site's language, and then the distinct ones in English."""
    setup_test_environment()
    with override_settings(**WALK_SETTINGS, **_QUICK), seeded_shuffles(0), transaction.atomic():
        world = World()
        visits = [*set_scenes(world), *_routes(world), *_admin_pages(world)]
        visits = map(lengthen_names(), dict.fromkeys(visits))
        pages = {visit: page for visit in visits if (page := visit.page(world.sessions))}
        translated = [*pages.values(), *_error_pages()]
        with override_settings(LANGUAGE_CODE="en"):
            english = [*(visit.page(world.sessions) for visit in distinct(pages)), *_error_pages()]
        transaction.set_rollback(True)
    Path(path).write_text(json.dumps([translated, english], default=vars))


def _error_pages():
    for name in _ERRORS:
        with templates_drawn() as drawn:
            html = render_to_string(f"{name}.html")
        yield Page(name, f"/{name}", html, list(drawn))


def _routes(world):
    for case in CASES:
        # A private table's pages are a public one's, but for the way in.
        if case.is_api or re.match(r"/m/\$private_\w+/(?!join)", case.path):
            continue
        path, body = (Template(text).substitute(world.names) for text in (case.path, case.body))
        readers = [name for name in _VISITORS if (case.get or {}).get(name) in (200, 403, 404, 409)]
        yield from (Visit(name, path) for name in readers[:2])
        posters = [name for name in _VISITORS if case.post[name] in (CHANGES, 200)]
        # The form as it should be, which leads to a note, and empty, which leads to errors.
        yield from (Visit(name, path, sent) for name in posters[:1] for sent in (body, ""))


def _admin_pages(world):
    for model in filter(admin.site.is_registered, apps.get_models()):
        path = f"/admin/{model._meta.app_label}/{model._meta.model_name}/"
        yield Visit("admin", path)
        if row := model._default_manager.first():
            yield Visit("admin", f"{path}{row.pk}/change/")
    yield Visit("admin", f"/admin/accounts/player/{world.owner.pk}/history/")
