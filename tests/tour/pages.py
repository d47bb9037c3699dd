"""Every page of the site, as HTML: each route, the errors of its forms, and the error pages."""

import json
import re
from pathlib import Path
from string import Template

from django.contrib import admin
from django.db import transaction
from django.template.loader import render_to_string
from django.test import override_settings
from django.test.utils import setup_test_environment

from tests.security.cases import CHANGES
from tests.security.conftest import WALK_SETTINGS
from tests.security.routes import CASES
from tests.security.world import World
from tests.tour.long_names import lengthen_names
from tests.tour.scenes import set_scenes
from tests.tour.taking import Page
from tests.tour.visit import Visit

_VISITORS = ("owner", "stranger", "spectator", "admin")
_ERRORS = ("400", "403_csrf", "413", "429", "500", "503")
_QUICK = {"PASSWORD_HASHERS": ["django.contrib.auth.hashers.MD5PasswordHasher"]}


def save(path):
    setup_test_environment()
    Path(path).write_text(json.dumps([vars(page) for page in _every_page()]))


def _every_page():
    with override_settings(**WALK_SETTINGS, **_QUICK), transaction.atomic():
        world = World()
        visits = [*set_scenes(world), *_routes(world), *_admin_pages(world)]
        renamed = lengthen_names()
        fetched = (renamed(visit).page(world.sessions) for visit in dict.fromkeys(visits))
        pages = [page for page in fetched if page]
        transaction.set_rollback(True)
    errors = (f"{name}.html" for name in _ERRORS)
    return pages + [Page(name, f"/{name}", render_to_string(name), [name]) for name in errors]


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
    for model in admin.site._registry:
        path = f"/admin/{model._meta.app_label}/{model._meta.model_name}/"
        yield Visit("admin", path)
        if row := model._default_manager.first():
            yield Visit("admin", f"{path}{row.pk}/change/")
    yield Visit("admin", f"/admin/accounts/player/{world.owner.pk}/history/")
