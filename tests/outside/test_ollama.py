"""Whole games against the real Ollama, on loopback, with a model small enough for any machine.

It proves the wire, and the model's nonsense proves the fallback. It shows nothing of good prose.
"""

import json
import os
import random
import shutil
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import httpx
import pytest

from facedown.games import GAMES
from tests.support.api import Table, http
from tests.support.command import run
from tests.support.server import Server, eventually, free_port

WEIGHTS = Path(os.environ.get("SMOLLM2", Path(__file__).parents[2] / ".venv/smollm2")).resolve()
MODELFILE = f'''FROM {WEIGHTS}
TEMPLATE """{{{{ range .Messages }}}}<|im_start|>{{{{ .Role }}}}
{{{{ .Content }}}}<|im_end|>
{{{{ end }}}}<|im_start|>assistant
"""
PARAMETER stop <|im_end|>
PARAMETER num_ctx 2048
PARAMETER num_thread 1
'''
CALLS_A_GAME = 8
"""The pack tells the rest, as it does at any table that reaches its cap."""
LONGEST_GAME = 600

pytestmark = pytest.mark.skipif(
    not (shutil.which("ollama") and (WEIGHTS / "model.safetensors").exists()),
    reason="it needs ollama on the PATH, and SmolLM2-135M-Instruct in .venv/smollm2",
)


@pytest.fixture(scope="module")
def ollama(tmp_path_factory):
    home, host = tmp_path_factory.mktemp("ollama"), f"127.0.0.1:{free_port()}"
    own = {"HOME": str(home), "OLLAMA_HOST": host, "OLLAMA_NO_CLOUD": "1", "GOMAXPROCS": "1"}
    program = [shutil.which("nice"), shutil.which("ollama")]
    (home / "Modelfile").write_text(MODELFILE)

    def answers():
        with suppress(httpx.TransportError):
            return http().get(f"http://{host}/api/version").is_success

    with (
        (home / "log").open("w") as log,
        subprocess.Popen([*program, "serve"], env=own, stdout=log, stderr=log) as process,
    ):
        try:
            eventually(answers, 120)
            subprocess.run([*program, "create", "tiny"], cwd=home, env=own, stderr=log, check=True)
            yield {
                "narrator_url": f"http://{host}/v1",
                "narrator_model": "tiny",
                "narrator_tokens": 80,
                "narrator_wait": 60,
            }
        finally:
            process.terminate()  # which ends its runner too


def test_the_check_reaches_the_model_and_names_one_that_is_missing(ollama):
    env = {f"FACEDOWN_{name.upper()}": str(value) for name, value in ollama.items()}
    said = run("narrator", "check", env=env).output
    print(said)
    assert "The model works" in said or "The reply " in said
    missing = run("narrator", "check", env=env | {"FACEDOWN_NARRATOR_MODEL": "absent"})
    assert "no such model" in missing.stderr


@pytest.mark.parametrize("game", GAMES)
def test_a_whole_game_is_played_whatever_the_model_writes(ollama, game, tmp_path):
    settings = ollama | {"bot_pace": 0, "narrator_table_calls": CALLS_A_GAME}
    improv, chance = GAMES[game].improv, random.Random(1)
    role, *bots = improv.solo_roles
    with Server(tmp_path / "facedown.db", **settings) as server:
        table = Table(server, game, role=role, options=dict(improv.solo_options))
        ann, deadline = table.host, time.monotonic() + LONGEST_GAME
        ann.move("choose_length", length="short")
        for bot in bots:
            ann.move("add_stand_in", role=bot)
        while (seen := ann.look())["view"]["status"] != "over":
            assert time.monotonic() < deadline
            if any(seat["writing"] for seat in table.seats().values()):
                time.sleep(0.2)
            elif due := [each["move"] for each in seen["offers"] if each["due"]]:
                ann.send(**chance.choice(due))
            else:
                ann.send("choose_way", way=0)
                time.sleep(0.05)
        lines = [entry for entry in table.story() if entry["stand_in"] and entry["text"]]
    kept = [entry["text"] for entry in lines if entry["model"]]
    print(json.dumps({"lines": len(lines), "by the model": kept, "log": server.log}, indent=1))
    assert len(kept) <= CALLS_A_GAME < len(lines)
    # Every call was answered: it stopped only for its cap, or for writing nonsense.
    assert "TABLE_CALLS" in server.log or "answers well. The reply" in server.log
    assert "Traceback" not in server.log
