import re
import subprocess
from ipaddress import ip_network

import pytest

from liars import environment
from tests.support import compose
from tests.support.manual import documented_settings

pytestmark = pytest.mark.slow

# As docs/hosting.md states it.
MOST_WEB_AND_WORKERS = 12


@pytest.fixture(scope="module")
def services(tmp_path_factory):
    return compose.services(tmp_path_factory.mktemp("compose"))


def test_there_is_no_default_secret(tmp_path, services):
    refused = compose.resolve(tmp_path)
    assert (refused.returncode, "Set POSTGRES_PASSWORD in .env" in refused.stderr) == (1, True)
    given = services["web"]["environment"]
    assert {given[name] for name in given if re.search("KEY|TOKEN|SECRET", name)} == {""}


def test_only_the_proxy_is_published_and_every_lasting_service_is_checked(services):
    published = [
        (name, port["published"]) for name in services for port in services[name].get("ports", [])
    ]
    assert published == [("proxy", "80"), ("proxy", "443")]
    lasting = {name for name in services if services[name]["restart"] == "unless-stopped"}
    assert lasting == set(services) - {"migrate"}
    assert lasting == {name for name in services if "healthcheck" in services[name]}
    for name in ("web", "worker", "beat"):
        after = services[name]["depends_on"]["migrate"]
        assert after["condition"] == "service_completed_successfully"
    assert services["web"]["depends_on"]["proxy"]["condition"] == "service_healthy"


def test_the_volumes_of_earlier_releases_keep_their_names_and_places(services):
    for name, volume, path in [
        ("web", "data", "/data"),
        ("postgres", "postgres", "/var/lib/postgresql/data"),
    ]:
        (mount,) = services[name]["volumes"]
        assert (mount["source"], mount["target"]) == (volume, path)
    assert services["postgres"]["image"] == "postgres:17"


def test_every_documented_setting_gets_through_but_those_unfit_for_a_public_site(tmp_path):
    documented = documented_settings()
    given = compose.services(tmp_path, **dict.fromkeys(documented, "mine"))["web"]["environment"]
    held_back = {name for name in documented if given.get(name) != "mine"}
    fixed = {"DATABASE_URL", "REDIS_URL", "LIARS_DATA_DIR"}
    assert held_back == fixed | {"LIARS_DEBUG", "LIARS_RATE_LIMITS"}
    assert set(given) <= documented


def test_the_proxy_is_believed_on_any_of_dockers_default_networks(services, monkeypatch):
    monkeypatch.setenv("FORWARDED_ALLOW_IPS", services["web"]["environment"]["FORWARDED_ALLOW_IPS"])
    believed = [ip_network(entry) for entry in environment.read().FORWARDED_ALLOW_IPS]
    assert all(network.is_private for network in believed)
    for pool in ("172.17.0.0/16", "172.31.0.0/16", "192.168.0.0/16"):
        assert any(ip_network(pool).subnet_of(network) for network in believed)


def test_postgresql_has_connections_for_the_most_processes(services, tmp_path):
    url = services["web"]["environment"]["DATABASE_URL"]
    pool = environment.database(url, tmp_path)["OPTIONS"]["pool"]["max_size"]
    allowed = int(services["postgres"]["command"][1].removeprefix("--max_connections="))
    beat, health_checks_and_commands = pool, 2 * pool
    assert MOST_WEB_AND_WORKERS * pool + beat + health_checks_and_commands <= allowed


def test_the_proxy_refuses_an_address_with_a_port(tmp_path):
    proxy = compose.services(tmp_path, LIARS_URL="http://localhost:8000")["proxy"]
    # With no PATH to find Caddy on, nothing could start even if the check let it.
    env = {**proxy["environment"], "PATH": str(tmp_path)}
    refused = subprocess.run(
        proxy["command"], executable=compose.program("sh"), env=env, capture_output=True, text=True
    )
    assert (refused.returncode, refused.stderr.split()[0]) == (1, "LIARS_URL")
