import re

import pytest
from django.core.exceptions import ImproperlyConfigured

from liars.joining import modules

pytestmark = pytest.mark.django_db


def assets(client):
    return re.findall(r'"(/static/[^"]+\.(?:css|js)\b[^"]*)"', client.get("/learn").text)


def test_a_page_has_three_bundles_which_may_be_kept_for_good(client, django_assert_num_queries):
    addresses = assets(client)
    with django_assert_num_queries(0):
        styles, htmx, ours = map(client.get, addresses)
    assert "font-face" in styles.text
    assert htmx.text.startswith("var htmx")
    assert ours.text.count('modules["requests.js"] =') == 1
    assert all("immutable" in bundle["Cache-Control"] for bundle in (styles, htmx, ours))


def test_another_versions_bundle_is_not_kept(client):
    address = re.sub(r"joined\.\w+", "joined.0", assets(client)[0])
    assert client.get(address)["Cache-Control"] == "no-store"


def test_only_a_list_that_a_page_gave_is_joined(client):
    path, query = assets(client)[0].split("?")
    for other in ("", "liars.css", query[:-1], f"x{query}", "%00é:%ff"):
        assert client.get(f"{path}?{other}").status_code == 404


def test_debugging_leaves_the_files_apart(client, settings):
    settings.DEBUG = True
    assert "/static/liars.css" in assets(client)


def test_modules_run_once_each_and_after_what_they_import():
    files = {
        "a.js": 'import {\n  x,\n  y,\n} from "./c.js";\nimport "./b.js";',
        "b.js": 'import { x } from "./c.js";',
        "c.js": "export const x = 1;\nexport async function y() {}",
    }
    linked = modules.link(["a.js", "b.js"], files.get)
    assert re.findall(r'modules\["(\w)\.js"\] =', linked) == ["c", "b", "a"]
    assert "return { x, y };" in linked


@pytest.mark.parametrize(
    "source",
    [
        'import "./a.js";',
        'import b from "./b.js";',
        'import { b as c } from "./b.js";',
        "export let a;",
        "export default 1;",
    ],
)
def test_a_module_that_would_change_its_meaning_is_refused_by_name(source):
    with pytest.raises(ImproperlyConfigured, match=r"a\.js"):
        modules.link(["a.js"], {"a.js": source, "b.js": ""}.get)
