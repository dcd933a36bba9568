"""Schemathesis sends whatever the OpenAPI description allows, and much that it does not."""

from collections import Counter

import hypothesis
import pytest
import schemathesis
from hypothesis.internal.conjecture import providers
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from facedown.games import GAMES
from tests.support.api import Table, accepted, http

CHECKS = [not_a_server_error, checks.status_code_conformance, checks.response_schema_conformance]
MOVES = "/api/tables/{table}/moves"


@pytest.fixture(scope="module")
def schema(server):
    return schemathesis.openapi.from_dict(accepted(http().get(f"{server.url}/openapi.json")))


@pytest.fixture(autouse=True)
def _same_cases_in_every_run(monkeypatch):
    """Even with a seed, Hypothesis borrows constants from whatever earlier tests have imported."""
    monkeypatch.setattr(providers, "_get_local_constants", providers.Constants)


def fuzz(server, operation, examples):
    """Returns how often each status came. Cases go to real tables, with their people's tokens."""
    statuses, tables = Counter(), {}

    @hypothesis.seed(1)
    @hypothesis.settings(
        max_examples=examples,
        database=None,
        deadline=None,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(
        case=operation.as_strategy()
        | operation.as_strategy(generation_mode=schemathesis.GenerationMode.NEGATIVE)
    )
    def run(case):
        turn = statuses.total()
        game = list(GAMES)[turn % 3]
        table = tables[game] = tables.get(game) or Table(server, game, "Bo", "Cy")
        person = table.people[turn % 2]
        real = {"table": table.code, "seat": table.people[2].seat}
        drawn = case.path_parameters or {}
        case.path_parameters = {name: real.get(name, value) for name, value in drawn.items()}
        case.headers["Authorization"] = f"Bearer {person.token}"
        response = case.call(base_url=server.url)
        case.validate_response(response, checks=CHECKS)
        statuses[response.status_code] += 1
        if response.status_code in (204, 401) or b'"over"' in response.content:
            del tables[game]

    run()
    return statuses


@pytest.mark.slow
def test_no_move_causes_a_server_error_or_an_undescribed_answer(server, schema):
    assert fuzz(server, schema[MOVES]["POST"], 200).keys() >= {200, 409, 422}


@pytest.mark.slow
def test_nor_does_any_other_request(server, schema):
    operations = [found.ok() for found in schema.get_all_operations()]
    statuses = sum((fuzz(server, o, 12) for o in operations if o.path != MOVES), Counter())
    assert statuses.keys() >= {200, 201, 204, 409, 422}
