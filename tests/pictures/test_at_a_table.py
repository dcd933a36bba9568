"""Who may see a picture, who may show it, and how long it is kept."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from facedown.pictures.limits import MAX_UPLOAD
from facedown.storage import pictures as stored
from facedown.tables import pictures
from facedown.web import uploads
from tests.support.api import Inside, Table, refusal
from tests.support.pictures import opened, placed, plain, send, sent

UNKNOWN = "0" * 24 + "-60x40"


@pytest.fixture(scope="module")
def inside(tmp_path_factory):
    with Inside(tmp_path_factory.mktemp("pictures")) as server:
        yield server


@pytest.fixture
def table(inside):
    return Table(inside, "stack", "Bo", "Cy")


def seen_by(table, picture):
    """The same by the API and by the pages."""
    path, names = f"/pictures/{picture}", []
    for person in (*table.people, table.spectator):
        (status,) = {person.call("GET", path).status_code, person.page(path).status_code}
        assert status in (200, 404)
        names += [person.name or "watcher"] * (status == 200)
    return " ".join(names)


def kept(table):
    with closing(sqlite3.connect(table.server.database)) as db:
        return {
            id for (id,) in db.execute("SELECT id FROM pictures WHERE table_id=?", [table.code])
        }


def in_the_files(server, words):
    files = Path(server.database).parent.glob("facedown.sqlite*")
    return any(words in file.read_bytes() for file in files if not file.name.endswith("shm"))


def test_a_picture_is_its_senders_alone_until_a_line_shows_it(table):
    _, bo, cy = table.people
    version, picture = table.version, sent(bo)
    assert (table.version, seen_by(table, picture)) == (version, "Bo")
    bo.move("say", picture=picture, description=" The  <docks> ")
    line = table.story()[-1]
    assert (line["text"], line["picture"], line["description"]) == ("", picture, "The <docks>")
    assert seen_by(table, picture) == "Ann Bo Cy watcher"
    answer = cy.call("GET", f"/pictures/{picture}")
    assert (answer.headers["content-type"], opened(answer.content).size) == ("image/webp", (60, 40))
    assert 'width="60" height="40" alt="The &lt;docks&gt;"' in cy.page().text


def test_others_cannot_tell_a_whispered_picture_from_none_or_use_it(inside, table):
    ann, bo, cy = table.people
    picture = placed(inside, bo)
    bo.move("say", text="Look.", to=[cy.seat], picture=picture)
    assert seen_by(table, picture) == "Bo Cy"
    assert cy.call("GET", f"/pictures/{picture}").headers["cache-control"] == "no-store"
    for attempt in (
        lambda id: ann.call("GET", f"/pictures/{id}", {"If-None-Match": '"large"'}),
        lambda id: ann.send("say", text="Mine.", picture=id),
        lambda id: cy.send("pin", kind="place", name="Mine", picture=id),
        lambda id: cy.send("set_portrait", picture=id),
    ):
        assert attempt(picture).is_error
        assert attempt(picture).text == attempt(UNKNOWN).text


def test_a_picture_goes_with_the_last_line_that_shows_it(inside, table):
    ann, bo, _ = table.people
    picture = placed(inside, bo, "teal")
    lines = [bo.move("say", picture=picture, description="Spiders")["version"] for _ in range(2)]
    path = f"/pictures/{picture}"
    first = bo.page(path)
    again = {"If-None-Match": first.headers["etag"]}
    assert first.headers["cache-control"] == "private, no-cache"
    ann.move("remove_line", entry=lines[0])
    assert bo.page(path, headers=again).status_code == 304
    ann.move("remove_line", entry=lines[1])
    assert bo.page(path, headers=again).status_code == 404
    assert not any(in_the_files(inside, gone) for gone in (first.content, b"Spiders"))
    assert refusal(bo.send("say", picture=picture)) == (409, "no_such_picture")


def test_a_pins_picture_is_as_secret_as_the_pin_and_goes_when_replaced(inside, table):
    ann, first, second = table.host, placed(inside, table.host), placed(inside, table.host)
    lair = {"kind": "place", "name": "Lair", "picture": first, "description": "Bones"}
    pin = ann.move("pin", **lair, secret=True)["board"][0]["pin"]
    assert seen_by(table, first) == "Ann"
    ann.move("change_pin", pin=pin, secret=False)
    assert seen_by(table, first) == "Ann Bo Cy watcher"
    ann.move("end")
    ann.move("play_again", game="stack", keep=True)
    ann.move("change_pin", pin=pin, picture=second, secret=True)
    assert (kept(table), in_the_files(inside, b"Bones")) == ({second}, False)
    inside.forget()
    assert seen_by(table, second) == "Ann"
    ann.move("unpin", pin=pin)
    assert not kept(table)


def test_a_portrait_is_its_owners_and_the_narrators_to_change(inside, table):
    ann, bo, cy = table.people
    first, second = placed(inside, bo), placed(inside, bo)
    bo.move("set_portrait", picture=first, description="Scarred")
    assert first in cy.page().text
    assert refusal(cy.send("remove_portrait", seat=bo.seat)) == (409, "not_narrator")
    bo.move("set_portrait", picture=second)
    assert (kept(table), in_the_files(inside, b"Scarred")) == ({second}, False)
    inside.forget()
    assert table.seats()["Bo"]["portrait"] == second
    ann.move("end")
    ann.move("play_again", game="destiny")
    assert table.seats()["Bo"]["portrait"] is None
    ann.move("undo")
    assert table.seats()["Bo"]["portrait"] == second
    ann.move("play_again", game="stack", keep=True)
    assert table.seats()["Bo"]["portrait"] == second
    bo.move("leave")
    assert not kept(table)


def test_only_what_was_never_used_is_let_go(inside, table, monkeypatch):
    used, _ = placed(inside, table.host), placed(inside, table.host)
    table.host.move("say", picture=used)
    monkeypatch.setattr(pictures, "MAX_PICTURES", 2)
    assert refusal(send(table.host)) == (409, "pictures_full")
    inside.run(stored.sweep(inside.store, time.time() + 1))
    assert kept(table) == {used}


def test_only_a_seats_picture_may_be_large(table, monkeypatch):
    bo, origin = table.people[1], {"Origin": table.server.url}
    assert sent(bo, plain() + bytes(100_000))
    assert refusal(send(table.spectator)) == (401, "wrong_token")
    assert refusal(send(bo, b"")) == (422, "malformed")
    form = origin | {"Content-Type": "application/x-www-form-urlencoded"}
    assert bo.page("", "POST", form, content=iter([b"text=" + b"a" * 70_000])).status_code == 413
    monkeypatch.setattr(uploads, "MAX_FILE", 1000)
    assert refusal(send(bo, iter([bytes(1001)]))) == (413, "too_large")


@pytest.mark.slow
def test_a_file_past_the_limit_is_refused_with_the_limit(table):
    assert "80 MB" in send(table.host, bytes(MAX_UPLOAD + 1)).json()["message"]


def test_with_no_script_the_file_goes_in_the_form_and_a_bad_one_loses_no_words(table):
    def post(file):
        fields = {"move": "type=say", "text": "The map, at last", "form.stamp": "1", "picture": ""}
        sent = {"data": fields, "files": {"form.file": ("map.png", file)}}
        return table.host.page("", "POST", {"Origin": table.server.url}, **sent)

    refused = post(b"words")
    assert (refused.status_code, "The map, at last</textarea>" in refused.text) == (422, True)
    assert post(plain()).status_code == 303
    assert table.story()[-1]["picture"] in kept(table)


def test_a_file_in_a_form_counts_as_being_sent_from_its_first_byte(table, monkeypatch):
    monkeypatch.setattr(uploads, "FOR_A_SEAT", 1)
    meanwhile = []

    def slowly():
        yield b'--x\r\nContent-Disposition: form-data; name="form.file"; filename="a"\r\n\r\n'
        while len(meanwhile) < 20 and 429 not in meanwhile:
            meanwhile.append(send(table.host, b"").status_code)
        yield b"\r\n--x--\r\n"

    form = {"Origin": table.server.url, "Content-Type": "multipart/form-data; boundary=x"}
    table.host.page("", "POST", form, content=slowly())
    assert meanwhile[-1] == 429
    assert sent(table.host)
