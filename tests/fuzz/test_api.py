"""No request makes the API fail, or answer outside its schema.

FUZZ_EXAMPLES=300 makes a long run, with that many cases for each operation and mode.
"""

import os
from dataclasses import replace
from urllib.parse import unquote

import pytest
import requests
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis.specs.openapi import checks

from tests.fuzz.live_api import good_requests
from tests.fuzz.targets import PARTS, SHEET, TEXTS, workbook_with

pytestmark = pytest.mark.slow

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "3"))
CHECKS = [
    schemathesis.checks.not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
# schemathesis seldom or never makes these.
AWKWARD_TEXTS = ("", " ", "a\0b", "a\ud800", "x" * 3000, "\N{LATIN SMALL LIGATURE FFI}" * 50)
AWKWARD_NUMBERS = (0, -1, 2**31, 2**63, -(10**30), 10**400)
AWKWARD_BODIES = (b"\xff", b"[" * 5000, b'{"seats": 1%s}' % (b"0" * 5000), b'{"version": NaN}')


class Fuzzed:
    def __init__(self, client, good):
        self.client, self.good = client, good
        self.raw = client.get("/api/v1/openapi.json").json()
        self.schema = schemathesis.openapi.from_dict(self.raw)
        self.operations = {
            f"{verb.upper()} {path.removeprefix('/api/v1')}": self.schema[path][verb]
            for path, verbs in self.raw["paths"].items()
            for verb in verbs
        }
        assert set(self.operations) == set(good), "Each operation needs a good request."
        self.checked = set()

    def status_of(self, name, request):
        operation, answer = self.operations[name], request.send(self.client, name)
        if (seen := (name, answer.status_code, answer.content)) in self.checked:
            return answer.status_code
        self.checked.add(seen)
        response = schemathesis.Response(
            answer.status_code,
            {header: [value] for header, value in answer.items()},
            answer.content,
            requests.Request(operation.method, "http://testserver").prepare(),
            elapsed=0,
            verify=False,
        )
        case = operation.Case(path_parameters=dict.fromkeys(request.path, "id"))
        case.validate_response(response, checks=CHECKS)
        if answer.status_code >= 400:
            error = answer.json()
            assert sorted(error) == ["code", "detail"]
            assert error["code"].isidentifier()
            assert error["detail"].isprintable()
            assert error["detail"].endswith((".", "?"))
            assert len(error["detail"]) < 5000
        return answer.status_code


@pytest.fixture
def fuzzed(client, boss, ada, bo, settings):
    settings.RATE_LIMITS = False
    return Fuzzed(client, good_requests(boss, ada, bo))


def spoilt(value):
    """Copies of some JSON, each with one awkward value or key."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from (value | {key: each} for each in spoilt(inner))
        yield from (value | {key: 1} for key in AWKWARD_TEXTS)
    elif isinstance(value, list):
        yield from ([each] for each in spoilt(value[0] if value else ""))
    elif isinstance(value, str):
        yield from AWKWARD_TEXTS
    elif not isinstance(value, bool):
        yield from AWKWARD_NUMBERS


def blanks(fields):
    """A value of the right type for each field of a schema that takes a text or a number."""
    kinds = {name: field.get("anyOf", [field])[0].get("type") for name, field in fields.items()}
    blank = {"string": "", "integer": 0}
    return {name: blank[kind] for name, kind in kinds.items() if kind in blank}


def awkward_requests(good, definition, models, with_optional_fields):
    parameters = definition.get("parameters", [])
    query = blanks({each["name"]: each["schema"] for each in parameters if each["in"] == "query"})
    for name, blank in query.items():
        yield from (replace(good, query=good.query | {name: each}) for each in spoilt(blank))
    if isinstance(good.body, dict):
        model = definition["requestBody"]["content"]["application/json"]["schema"]["$ref"]
        optional = models[model.rpartition("/")[2]]["properties"] if with_optional_fields else {}
        fields = blanks(optional) | good.body
        for name, value in fields.items():
            yield from (replace(good, body=good.body | {name: each}) for each in spoilt(value))


def unreadable_requests(good):
    """These are refused before the rest of the request matters."""
    for name in good.path:
        yield from (replace(good, path={name: text}) for text in AWKWARD_TEXTS if text)
    if isinstance(good.body, dict):
        yield from (replace(good, body=good.body | {key: 1}) for key in AWKWARD_TEXTS)
    yield from (replace(good, body=body) for body in AWKWARD_BODIES)
    yield from (replace(good, token=token) for token in ("\0", "é", "x" * 3000))


def test_awkward_values_in_every_field(fuzzed):
    models = fuzzed.raw["components"]["schemas"]
    for name, operation in fuzzed.operations.items():
        first = fuzzed.good[name][0]
        for request in unreadable_requests(first):
            fuzzed.status_of(name, request)
        for good in fuzzed.good[name]:
            assert fuzzed.status_of(name, good) in (200, 201), (name, good)
            for request in awkward_requests(good, operation.definition.raw, models, good is first):
                fuzzed.status_of(name, request)


@pytest.mark.postgres
def test_awkward_rosters(fuzzed):
    name = "POST /tournaments/{slug}/roster"
    texts = [f"Player,Email\n{text},zoe@club.invalid" for text in AWKWARD_TEXTS]
    sheets = [PARTS[SHEET].replace(">bo<", f">{text}<") for text in ("_xD800_", "_x0000_")]
    sheets.append(PARTS[SHEET].replace('r="5"', f'r="{10**30}"'))
    bodies = [text.encode(errors="surrogatepass") for text in (*texts, *TEXTS)]
    bodies += [workbook_with({SHEET: sheet}) for sheet in sheets]
    statuses = {
        fuzzed.status_of(name, replace(good, body=body))
        for good in fuzzed.good[name]
        for body in bodies
    }
    assert statuses == {200, 422}


@st.composite
def generated_requests(draw, operation, mode, good_ones):
    """A generated case, with as much of a good request as it takes to get far."""
    case, good = draw(operation.as_strategy(mode)), draw(st.sampled_from(good_ones))
    path, body = good.path, case.body
    if draw(st.integers(0, 4)) == 4:
        path = {name: unquote(str(text)) for name, text in case.path_parameters.items()}
    if isinstance(body, dict) and isinstance(good.body, dict) and body:
        kept = draw(st.sets(st.sampled_from(sorted(body)), max_size=3))
        body = draw(st.sampled_from([good.body | {key: body[key] for key in kept}, body]))
    elif not isinstance(body, bytes | str | int | float | list | dict | None):
        body = good.body
    return replace(good, path=path, query=good.query | (case.query or {}), body=body)


@pytest.mark.postgres
@pytest.mark.parametrize("mode", schemathesis.GenerationMode, ids=lambda mode: mode.value)
def test_generated_requests(fuzzed, mode):
    statuses = []

    @settings(
        max_examples=EXAMPLES, suppress_health_check=list(HealthCheck), phases=[Phase.generate]
    )
    @given(data=st.data())
    def fuzz(name, data):
        request = data.draw(generated_requests(fuzzed.operations[name], mode, fuzzed.good[name]))
        statuses.append(fuzzed.status_of(name, request))

    for name in fuzzed.operations:
        fuzz(name)
    assert {200, 201, 422} <= set(statuses)
    assert sum(status in (401, 404, 429) for status in statuses) < len(statuses) / 3
