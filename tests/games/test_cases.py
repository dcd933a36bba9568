"""The worked cases in tests/cases: one file a game, each case a list of steps."""

import json
from pathlib import Path

import pytest

from tests.support.script import Script

CASES = [
    pytest.param(file.stem, case, id=f"{file.stem}: {case['name']}")
    for file in sorted(Path(__file__).parents[1].glob("cases/*.json"))
    for case in json.loads(file.read_bytes())
]


@pytest.mark.parametrize(("game", "case"), CASES)
def test_worked_case(game, case):
    script = Script(game, **case["options"])
    for step in case["steps"]:
        if "refused" in step:
            code = script.refuse(step["seat"], **step["move"]).code
            assert code == step["refused"], step
        else:
            script.play(step["seat"], draws=" ".join(step.get("draws", [])), **step["move"])
        for path, expected in step.get("expect", {}).items():
            found = script.see(path, step["seat"])
            if path in ("hand", "waiting_on"):
                assert sorted(found) == sorted(expected), path
            else:
                assert found == expected, path
