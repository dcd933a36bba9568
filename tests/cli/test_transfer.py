"""Exporting a story, and moving a whole table to another server."""

import hashlib
import json
import resource
import subprocess

import pytest

from facedown.games import GAMES
from facedown.tables.codes import hashed
from facedown.tables.log import saved
from tests.support.command import load, output, refusal
from tests.support.party import NAMES, Party, call
from tests.support.server import FACEDOWN, Server, environment


@pytest.fixture(scope="module")
def elsewhere(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("elsewhere") / "facedown.sqlite") as server:
        yield server


@pytest.fixture(scope="module")
def original(server):
    party = Party.gather(server)
    party.say("Bo", "O'Neill waves 🦊\r\nand says <b>نور</b>.")
    party.play(8)
    return party


@pytest.fixture
def file(original, tmp_path):
    return save(original, tmp_path)


def save(party, folder):
    output("save", party.code, folder / "table.json", "--database", party.server.database)
    return folder / "table.json"


def signed(text, change):
    """A file changed by someone who has read how the checksum is made."""
    content = json.loads(text)
    del content["checksum"]
    change(content)
    canonical = json.dumps(content, sort_keys=True, separators=(",", ":")).encode()
    return json.dumps({**content, "checksum": f"sha256:{hashlib.sha256(canonical).hexdigest()}"})


@pytest.mark.parametrize("game", GAMES)
def test_a_table_goes_on_elsewhere_with_its_seats_claimed_afresh(server, elsewhere, tmp_path, game):
    party = Party.gather(server, game)
    party.play(12)
    party.move("Ann", {"type": "undo"})
    moved = load(save(party, tmp_path), elsewhere, game)
    assert (moved.views(), moved.story()) == (party.views(), party.story())
    assert moved.code != party.code
    assert call("GET", moved.url, party.tokens["Bo"]).status_code == 401
    claim = call(
        "POST", f"{elsewhere.url}/t/{moved.code}/claim", data={"token": moved.tokens["Bo"]}
    )
    assert claim.status_code == 303
    moved.play(5)


def test_a_table_moves_between_the_two_databases(file, original, database, tmp_path):
    code = output("load", file, "--database", database).split()[2].rstrip(".")
    story = output("export", original.code, "--database", original.server.database)
    assert output("export", code, "--database", database) == story


def test_a_bots_seat_gets_a_link_only_if_a_person_owns_it(server, elsewhere, tmp_path):
    party = Party.gather(server)
    party.move("Ann", {"type": "pause"})
    party.move("Ann", {"type": "add_stand_in", "role": "player"})
    party.move("Ann", {"type": "stand_in", "seat": party.seats["Bo"], "on": True})
    party.move("さくら", {"type": "leave"})
    moved = load(save(party, tmp_path), elsewhere)
    assert list(moved.tokens) == list(NAMES[:2])
    assert moved.move("Bo", {"type": "stand_in", "seat": party.seats["Bo"]})["paused"]


def test_a_file_holds_no_token_request_or_line_that_was_taken_back(server, elsewhere, tmp_path):
    party = Party.gather(server)
    kept, removed = (party.say("Bo", "First draft.", key=f"key-{n}")["version"] for n in (1, 2))
    for entry, text in [(kept, "Second draft."), (kept, "Final."), (removed, "Second draft.")]:
        party.move("Bo", {"type": "correct_line", "entry": entry, "text": text})
    party.move("Ann", {"type": "remove_line", "entry": removed})
    file = save(party, tmp_path)
    secrets = [
        "draft",
        "key-",
        party.code,
        *party.tokens.values(),
        *map(hashed, party.tokens.values()),
    ]
    assert [secret for secret in secrets if secret in file.read_text("utf-8")] == []
    assert file.stat().st_mode & 0o077 == 0
    moved = load(file, elsewhere)
    assert moved.story() == party.story()
    assert moved.lines() == ["Final."]


RESAVED = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "Windows line ends": lambda text: text.replace("\n", "\r\n").encode(),
    "UTF-16, from PowerShell": lambda text: text.encode("utf-16"),
    "indented and sorted": lambda text: json.dumps(
        json.loads(text), indent=2, sort_keys=True
    ).encode(),
}


@pytest.mark.parametrize("how", RESAVED)
def test_a_file_may_be_saved_again_by_other_programs(file, original, elsewhere, how):
    file.write_bytes(RESAVED[how](file.read_text("utf-8")))
    moved = load(file, elsewhere)
    assert (moved.views(), moved.story()) == (original.views(), original.story())


SPOILED = {
    "cut short, or is not JSON": lambda text: text[: len(text) // 2],
    "line 1, column 1": lambda text: "",
    "edited": lambda text: text.replace("waves", "wavers"),
    "newer release. Upgrade": lambda text: text.replace('"version": 2', '"version": 3'),
    "not a table saved": lambda text: "[1, 2]",
    "nested": lambda text: "[" * 100_000,
    "200 levels": lambda text: signed(
        text, lambda file: file["moves"][0].update(notes=json.loads("[" * 200 + "]" * 200))
    ),
    "number": lambda text: "9" * 100_000,
    "move 1 is damaged": lambda text: signed(text, lambda file: file["moves"][1].update(plays=[1])),
    "do not follow": lambda text: signed(text, lambda file: file["moves"].pop(0)),
    "does not have": lambda text: signed(text, lambda file: file["moves"][0].update(game="chess")),
    "not at the table": lambda text: signed(text, lambda file: file["owned"].append("ghost")),
    "“at”": lambda text: signed(text, lambda file: file["moves"][0].update(at=10**30)),
    "“moves”": lambda text: signed(text, lambda file: file["moves"].clear()),
}


@pytest.mark.parametrize("cause", SPOILED)
def test_a_spoiled_file_is_refused_whole_with_the_cause(file, tmp_path, cause):
    file.write_text(SPOILED[cause](file.read_text("utf-8")), "utf-8")
    assert cause in refusal("load", file, "--database", tmp_path / "new.sqlite")
    assert not (tmp_path / "new.sqlite").exists()


def test_a_file_past_the_limit_is_refused_without_being_read_into_memory(tmp_path):
    with (tmp_path / "huge.json").open("wb") as huge:
        huge.truncate(50 * saved.MAX_BYTES)
    done = subprocess.run(
        [*FACEDOWN, "load", huge.name],
        env=environment(database=tmp_path / "new.sqlite"),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (5 * saved.MAX_BYTES,) * 2),
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert done.stderr.endswith("the limit is 460 MB.\n")


def test_an_export_is_what_the_table_offers_for_download(original, tmp_path):
    link = f"{original.server.url}/t/{original.code}"
    database = ("--database", original.server.database)
    assert output("export", link, *database) == call("GET", f"{link}/story.md").text
    page = call("GET", f"{link}/story.html").text
    assert output("export", original.code.lower(), "--format", "HTML", *database) == page
    output("export", original.code, "--output", tmp_path / "story.html", *database)
    assert (tmp_path / "story.html").read_bytes() == page.encode()


def test_a_wrong_code_or_place_is_a_sentence_and_overwrites_nothing(file, original, tmp_path):
    database, before = ("--database", original.server.database), file.read_bytes()
    assert "no table with that code" in refusal("export", "AAA-AAA-AAA", *database)
    assert "no table with that code" in refusal("save", "nonsense", tmp_path / "new", *database)
    assert "already exists" in refusal("save", original.code, file, *database)
    assert "cannot be written" in refusal("save", original.code, tmp_path / "no" / "x", *database)
    assert "cannot be read" in refusal("load", tmp_path / "missing.json", *database)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == {file: before}


def test_loading_names_the_database_and_says_when_it_is_new(file, tmp_path):
    first, second = (output("load", file, "--database", tmp_path / "typo.db") for _ in range(2))
    assert str(tmp_path / "typo.db") in second
    assert ("was created" in first, "was created" in second) == (True, False)


def test_a_backup_is_not_taken_for_a_saved_table(server, tmp_path):
    output("backup", tmp_path / "copy.sqlite", "--database", server.database)
    said = refusal("load", tmp_path / "copy.sqlite", "--database", tmp_path / "new.sqlite")
    assert "SQLite database" in said


def test_a_bad_flag_is_not_blamed_on_its_variable(tmp_path):
    said = refusal("load", tmp_path / "table.json", "--public-url", "127.0.0.1:8751")
    assert said.startswith("“--public-url” must be a whole address")
