"""What people and programs are shown, by real servers."""

import subprocess
import sys
from contextlib import ExitStack

import pytest

from tests.support.api import Inside, Table, accepted
from tests.support.model import KEY
from tests.support.server import Server, environment, eventually

TOLD = "This story is sent to a language model."


def with_a_bot(server):
    table = Table(server, "stack", "Bo", role="player")
    if table.seats()["Bo"]["role"] == "gm":
        table.people[1].move("take_role", role="player")
    table.host.move("add_stand_in", role="gm")
    return table


def voiced(table):
    return [entry["text"] for entry in table.story() if entry["model"]]


def test_people_are_told_of_the_model_and_its_lines_are_labelled_everywhere(tmp_path, model):
    model.awake.clear()
    with Inside(tmp_path, **model.settings) as server:
        table = with_a_bot(server)
        ann, bo = table.people
        with ann.live_page() as page:
            page.until(lambda news: "is writing…" in news.get("regions", {}).get("model", ""))
            assert table.seats()["Narrator"]["writing"]
            assert TOLD in table.spectator.page().text  # on the invitation
            model.awake.set()
            page.until(lambda news: TOLD in news.get("regions", {}).get("model", ""))
            line, *_ = eventually(lambda: voiced(table))
        assert line == model.written[0]
        shown = [ann.page(path).text for path in ("", "/story.html", "/story.md")]
        assert all('<i class="tag">model</i>' in page for page in shown[:2])
        assert "Narrator (model)" in shown[2]
        assert KEY not in "".join(shown)
        assert "use_model" in shown[0]
        assert "use_model" not in bo.page().text

        assert accepted(bo.call("GET", "/seats"))["model"]
        ann.post(move="type=use_model")
        assert not accepted(bo.call("GET", "/seats"))["model"]
        assert TOLD not in bo.page().text + table.spectator.page().text
        assert "The host turns the language model off." in table.told()


def test_with_no_model_nobody_hears_of_one(server):
    table = Table(server)
    assert "anguage model" not in table.host.page().text + table.spectator.page().text
    assert not accepted(table.host.call("GET", "/seats"))["model"]


@pytest.mark.slow
def test_with_no_model_nothing_more_is_imported(tmp_path):
    program = (
        "import sys, facedown.cli; from facedown.web import app; from unittest.mock import Mock; "
        "app._voice(Mock(settings=app.Settings())); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True, env=environment())
    assert {"facedown.voice", "facedown.storage.model_calls", "httpx"}.isdisjoint(loaded.split())


@pytest.mark.slow
def test_two_servers_make_one_call_for_a_line_and_share_the_cap(postgres, model):
    database = postgres.database()
    settings = model.settings | {"bot_pace": 0.02, "narrator_calls": 1}
    with Server(database, **settings) as one, Server(database, **settings) as other:
        model.awake.clear()
        table = with_a_bot(one)
        with ExitStack() as sockets:
            for server, person in ((one, table.host), (other, table.people[1])):
                table.server = server
                sockets.enter_context(person.live())
                eventually(lambda: table.seats()["Narrator"]["writing"])
            table.host.move("say", text="Pizza?", aside=True)
            model.awake.set()
            assert eventually(lambda: voiced(table)) == model.written
            eventually(lambda: not table.seats()["Narrator"]["writing"])

        later = with_a_bot(other)
        with later.host.live():
            eventually(later.lines)
        assert voiced(later) == []
    assert len(model.calls) == 1
    assert KEY not in one.log + other.log
