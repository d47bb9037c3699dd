import re
import runpy

import pytest
from django.core.management import get_commands, load_command_class

from liars import cli, environment
from liars.environment import BadSetting
from tests.support.manual import documented_settings
from tests.support.site import ROOT, free_port, wait_for

NAMES = set(environment.Environment.model_fields)
OPTIONAL = NAMES - {"LIARS_DATA_DIR"}


@pytest.fixture
def load(monkeypatch, tmp_path):
    """Reads the settings afresh, which connects to nothing."""
    for name in OPTIONAL:
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LIARS_DATA_DIR", str(tmp_path))

    def with_environment(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        names = runpy.run_path(str(ROOT / "liars/settings.py"))
        return {name: value for name, value in names.items() if name.isupper()}

    return with_environment


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("LIARS_URL", "example.org"),
        ("LIARS_URL", "https://example.org/liars"),
        ("LIARS_URL", "https://ada:hunter2@example.org"),
        ("LIARS_URL", "https://:hunter2@example.org"),
        ("LIARS_URL", "https://my site.example"),
        ("LIARS_URL", "https://example.org:0"),
        ("LIARS_URL", "https://[::1"),
        ("DATABASE_URL", "mysql://ada:hunter2@127.0.0.1/liars"),
        ("DATABASE_URL", "postgres://ada:hunter2@127.0.0.1"),
        ("DATABASE_URL", "postgres://ada:hunter2@127.0.0.1/"),
        ("DATABASE_URL", "postgres://ada:12/hunter2@127.0.0.1/liars"),
        ("DATABASE_URL", "postgres://ada:#hunter2@127.0.0.1/liars"),
        ("DATABASE_URL", "postgres://127.0.0.1/" + "x" * 64),
        ("REDIS_URL", "127.0.0.1:6379"),
        ("REDIS_URL", "redis://:hunter2@/0"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1/zero"),
        ("REDIS_URL", "redis://127.0.0.1/0?pasword=hunter2"),
        ("REDIS_URL", "redis://127.0.0.1/0?socket_timeout=soon"),
        ("REDIS_URL", "rediss://:hunter2@127.0.0.1/0?ssl_ca_certs=/dev/null"),
        ("EMAIL_URL", "smtp://ada:hunter2@127.0.0.1:mail"),
        ("EMAIL_URL", "smtp://ada:hunter2@"),
        ("LIARS_PROXY_CHECK", "http://"),
        ("LIARS_BACKUP_PASSPHRASE", "hunter2"),
        ("LIARS_MAIL_FROM", "Liars"),
        ("LIARS_MAIL_FROM", "Liars <liars@example.org"),
        ("LIARS_MAIL_FROM", "Liars, Inc <liars@example.org>"),
        ("LIARS_MAIL_FROM", "Liars\nBcc: x <liars@example.org>"),
        ("LIARS_SECRET_KEY", "hunter2" * 7),
        ("LIARS_SECRET_KEY", "x" * 64),
        ("FORWARDED_ALLOW_IPS", "proxy"),
        ("FORWARDED_ALLOW_IPS", "10.0.0.1/8"),
        ("LIARS_WEBHOOK_HOSTS", "discord.com/api"),
        ("LIARS_RATE_LIMITS", "maybe"),
        ("LIARS_LOG_FORMAT", "xml"),
        ("LIARS_LANGUAGE", "de"),
        ("LIARS_METRICS_TOKEN", "hunter2"),
        ("LIARS_PROXY_CHECK", "proxy:2020"),
        ("LIARS_DATA_DIR", "/dev/null/liars"),
        ("LIARS_DATA_DIR", "~nobody-of-this-name/liars"),
    ],
)
def test_a_bad_value_gets_one_sentence_that_names_it_and_no_secret(load, name, value):
    with pytest.raises(BadSetting) as stopped:
        load(**{name: value})
    (sentence,) = str(stopped.value).splitlines()
    assert sentence.startswith(name)
    assert "hunter2" not in sentence


@pytest.mark.parametrize(
    ("name", "value", "setting"),
    [
        ("LIARS_URL", "http://[::1]:8000", "SITE_URL"),
        ("LIARS_URL", "http://192.168.1.5:8000", "SITE_URL"),
        ("LIARS_MAIL_FROM", "liars@localhost", "DEFAULT_FROM_EMAIL"),
        ("LIARS_MAIL_FROM", '"Lügner, Inc." <no+reply@example.org>', "DEFAULT_FROM_EMAIL"),
        ("LIARS_SECRET_KEY", "abcde" * 10, "SECRET_KEY"),
        ("LIARS_SECRET_KEY", " abcde" * 10, "SECRET_KEY"),
        ("REDIS_URL", "redis://127.0.0.1", "REDIS_URL"),
        ("REDIS_URL", "rediss://:a%2Fb@127.0.0.1/2?ssl_cert_reqs=required", "REDIS_URL"),
    ],
)
def test_an_unusual_value_is_taken(load, name, value, setting):
    assert load(**{name: value})[setting] == value


def test_an_empty_value_means_the_default(load):
    assert load() == load(**dict.fromkeys(OPTIONAL, ""))


def test_case_and_spaces_around_a_word_are_ignored(load):
    loaded = load(LIARS_SIGN_UP=" Closed ", LIARS_CALL=" ", LIARS_URL="https://Liars.example:443/ ")
    assert (loaded["SIGN_UP"], loaded["POLITE_CALL"]) == ("closed", False)
    assert loaded["SITE_URL"] == "https://liars.example"


def test_proxies_are_this_machine_unless_named(load):
    assert load()["TRUSTED_PROXIES"] == ["127.0.0.1", "::1"]
    assert load(FORWARDED_ALLOW_IPS="none")["TRUSTED_PROXIES"] == []
    assert load(FORWARDED_ALLOW_IPS="*")["TRUSTED_PROXIES"] == ["*"]


def test_an_emptied_key_file_is_named(load, tmp_path):
    (tmp_path / "secret-key").touch()
    with pytest.raises(BadSetting, match="secret-key is empty"):
        load()


def test_a_bad_setting_stops_the_start_with_one_sentence(unstarted_site):
    unstarted_site.env["DATABASE_URL"] = "mysql://ada:hunter2@127.0.0.1/liars"
    stopped = unstarted_site.run("serve", check=False)
    sentence = "DATABASE_URL must start with postgres:// or postgresql://.\n"
    assert (stopped.returncode, stopped.stderr) == (1, sentence)


def test_the_deployment_checks_pass_with_an_https_address_and_warn_of_a_typo(unstarted_site):
    unstarted_site.env |= {"LIARS_URL": "https://liars.example", "LIARS_SIGNUP": "closed"}
    checked = unstarted_site.run("check", "--deploy", "--fail-level", "WARNING")
    assert "no issues (3 silenced)" in checked.stdout
    assert "The nearest is LIARS_SIGN_UP." in checked.stderr


def test_without_its_database_the_site_stops_and_a_worker_waits(unstarted_site):
    site = unstarted_site
    site.env["DATABASE_URL"] = f"postgres://ada:hunter2@127.0.0.1:{free_port()}/liars"
    site.env["REDIS_URL"] = f"redis://127.0.0.1:{free_port()}/0"
    worker = site.spawn("worker")
    stopped = site.run("serve", "--port", str(site.port), check=False)
    wait_for(lambda: "is waiting" in site.log, "the worker to say why it waits")
    assert (stopped.returncode, worker.poll()) == (1, None)
    for said in (stopped.stderr, site.log):
        (sentence,) = said.splitlines()
        assert "DATABASE_URL names a database that cannot be opened" in sentence
        assert "hunter2" not in sentence


def test_the_manual_lists_the_settings_that_are_known_and_read():
    assert documented_settings() == NAMES
    source = "".join(
        (ROOT / f"liars/{name}.py").read_text() for name in ("settings", "environment")
    )
    providers = re.findall(r'_client\(env, "([A-Z_]+)"', source)
    clients = {prefix + end for prefix in providers for end in ("CLIENT_ID", "SECRET")}
    assert {*re.findall(r"(?:env|self)\.([A-Z_]+)", source), *clients} == NAMES


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("LIARS_SIGNUP", "LIARS_SIGN_UP"),
        ("LIARS_LANG", "LIARS_LANGUAGE"),
        ("LIARS_DATABASE_URL", "DATABASE_URL"),
        ("liars_url", "LIARS_URL"),
    ],
)
def test_a_mistyped_setting_is_named_with_the_nearest_real_one(monkeypatch, caplog, typed, meant):
    monkeypatch.setenv(typed, "hunter2")
    monkeypatch.setenv("LIARS_TOKEN", "a bot's")
    environment.warn_of_mistyped_names()
    assert caplog.messages == [f"{typed} is not a setting, and is ignored. The nearest is {meant}."]


def test_help_shows_only_a_commands_own_options():
    shown = load_command_class(get_commands()["token"], "token").create_parser("", "").format_help()
    assert ("--create" in shown, "--pythonpath" in shown) == (True, False)


def test_help_lists_every_command_of_ours_before_djangos(monkeypatch, capsys):
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "tests.settings")
    monkeypatch.setattr("sys.argv", ["liars", "help"])
    monkeypatch.setattr("django.setup", lambda: None)
    cli.main()
    first = capsys.readouterr().out.partition("[django]")[0].partition("[accounts]")[0]
    ours = {
        name for name, app in get_commands().items() if app in ("accounts", "games", "liars.ops")
    }
    assert ours | {"serve"} <= set(re.findall(r"^    (\w+)\s", first, re.MULTILINE))
