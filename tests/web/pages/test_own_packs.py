"""A narrator's own pack, added to one table from its page or by the API."""

from html import unescape
from pathlib import Path

import pytest

from facedown import languages
from facedown.engine.frozen import replace
from facedown.engine.words import ENGLISH
from facedown.games import GAMES
from facedown.tables import own_packs
from facedown.tables.lobby import load_history
from facedown.tables.log import added_packs, saved
from tests.support.api import Inside, Table, accepted, http, refusal, seated_by
from tests.support.server import Server, eventually

SAMPLES = Path(__file__).parents[2] / "samples/v1"
SEAS = (SAMPLES / "story-pack.toml").read_text(encoding="utf-8")
TITLE = next(line for line in SEAS.splitlines() if line.startswith("title"))
SPOILER = "lighthouse"


@pytest.fixture(scope="module")
def inside(tmp_path_factory):
    folder = tmp_path_factory.mktemp("packs")
    (folder / "packs").mkdir()
    spanish = SEAS.replace(TITLE, 'title = "Mares"\nlanguage = "es"', 1).replace("format = 1", "")
    (folder / "packs/mares.toml").write_text(f"format = 2\n{spanish}", "utf-8")
    with Inside(folder) as server:
        yield server


@pytest.fixture
def spoken(monkeypatch):
    """Two more languages, whose pages stay in English."""
    names = {"en": "English", "es": "Español", "eo": "Esperanto"}
    monkeypatch.setattr(languages, "names", lambda: names)
    monkeypatch.setattr(languages, "at_hand", lambda code: replace(ENGLISH, code=code))


def add(person, text):
    return person.call("POST", "/packs", content=text)


def send_form(person, text="", file=("", b"")):
    origin = {"Origin": person.table.server.url}
    return person.page("/packs", "POST", origin, data={"source": text}, files={"file": file})


def packs(person):
    return accepted(person.call("GET", "/packs"))["packs"]


def opening(narrator):
    return str(narrator.move("ask_idea", kind="opening")["idea"])


def test_a_pack_is_played_with_at_once_at_its_own_table_only_and_is_read_only_once(
    inside, monkeypatch
):
    table, other = Table(inside), Table(inside)
    added = accepted(add(table.host, SEAS), 201)
    assert added == packs(table.host)[0]
    assert added["own"] is added["in_use"] is True
    assert not any(pack["own"] for pack in packs(other.host))
    inside.forget()
    assert SPOILER in opening(table.host)
    monkeypatch.setattr(added_packs, "read_text", None)
    table.host.move("end")
    table.host.move("play_again", game="destiny")
    assert packs(table.host)[0]["in_use"]


def test_players_can_neither_read_a_pack_nor_add_one(inside):
    table = Table(inside, "stack", "Bo")
    bo = table.people[1]
    with bo.live() as live:
        accepted(add(table.host, SEAS), 201)
        live.reach(table.version)
    pages = [bo.page(path).text for path in ("", "/story", "/story.md", "/story.html", "/packs")]
    assert SPOILER not in str([live.heard, pages, bo.look(), bo.call("GET", "/log").text])
    assert refusal(add(bo, SEAS)) == refusal(bo.call("GET", "/packs")) == (409, "not_narrator")
    assert refusal(add(table.spectator, SEAS)) == (401, "wrong_token")


@pytest.mark.slow
def test_a_pack_goes_into_the_saved_table(inside):
    table = Table(inside)
    added = accepted(add(table.host, SEAS), 201)
    file = saved.save(inside.run(load_history(inside.store, table.code, GAMES)))
    loaded = saved.load(file, GAMES)
    inside.run(inside.store.append(*loaded.rows))
    table.code, table.host.token = loaded.code, loaded.tokens[table.host.seat]
    assert packs(table.host)[0] == added
    assert SPOILER in opening(table.host)


@pytest.mark.slow
def test_the_same_title_replaces_and_a_sixth_pack_needs_room(inside):
    table = Table(inside)
    ann = table.host
    accepted(add(ann, SEAS), 201)
    version = table.version
    for again in (SEAS.replace("\n", "\r\n").encode("utf-8-sig"), SEAS.encode("utf-16")):
        accepted(add(ann, again), 201)
    assert table.version == version
    accepted(add(ann, f"```toml\n{SEAS.replace(SPOILER, 'windmill')}\n```"), 201)
    assert "windmill" in opening(ann)
    answers = [add(ann, SEAS.replace(TITLE, f'title = "Seas {n}"', 1)) for n in range(5)]
    assert refusal(answers[-1]) == (409, "too_many_packs")
    ann.move("remove_pack", pack=accepted(answers[-2], 201)["pack"])
    assert [pack["own"] for pack in packs(ann)].count(True) == 4
    assert [pack["in_use"] for pack in packs(ann)].count(True) == 1


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        (b"#" * (own_packs.MAX_BYTES + 1), 413, "too_large"),
        (b"#" * 2_000_000, 413, "too_large"),
        (b"title = 'caf\xe9'", 422, "not_text"),
        (b"a = " + b"[" * 50_000, 422, "bad_pack"),
        (b"", 422, "bad_pack"),
        ((SAMPLES / "journey-pack.toml").read_bytes(), 409, "wrong_game"),
    ],
    ids=["just too large", "far too large", "not UTF-8", "too deep", "empty", "another game's"],
)
def test_what_cannot_be_used_is_refused_and_changes_nothing(inside, body, status, code):
    table = Table(inside)
    answer = add(table.host, body)
    assert (answer.status_code, answer.json()["code"], table.version) == (status, code, 0)


@pytest.mark.slow
def test_the_page_lists_problems_and_gives_the_text_back_even_from_a_file(inside):
    table = Table(inside)
    broken = SEAS.replace("difficulty", "dificulty", 1) + "\n# </textarea>"
    (first, *_) = add(table.host, broken).json()["problems"]
    for answer in (send_form(table.host, broken), send_form(table.host, file=("a.txt", broken))):
        assert answer.status_code == 422
        assert first in unescape(answer.text)
        assert broken in unescape(answer.text)
        assert answer.text.count("</textarea>") == 1
    padded = SEAS + "# é\n" * 50_000
    assert send_form(table.host, padded).status_code == 303
    assert "now plays with" in table.host.page("/packs?added=1").text


def test_the_page_says_how_to_hear_a_pack_from_its_start_once_a_bot_has_begun_a_story(inside):
    table = Table(inside, role="player")
    ann, advice = table.host, "keeps its own ending"
    ann.move("add_stand_in", role="gm")
    with ann.live() as live:
        live.until(lambda update: update["view"]["premise"]["title"])
        send_form(ann, SEAS)
        assert advice in ann.page("/packs?added=1").text
        ann.move("end")
        assert advice not in ann.page("/packs?added=1").text
        ann.move("play_again", game="stack", keep=True)
        title = eventually(lambda: ann.view["premise"]["title"])
        assert f'title = "{title}"' in SEAS


def test_a_table_starts_with_a_pack_in_its_openers_language_and_offers_those_first(inside, spoken):
    opened = http().post(inside.url, data={"solo": "stack"}, headers={"Accept-Language": "es-MX"})
    for person in (seated_by(Table(inside), opened), Table(inside, language="es").host):
        assert person.look()["language"] == packs(person)[0]["language"] == "es"
        assert [pack["language"] for pack in packs(person) if pack["in_use"]] == ["es"]
    assert "Español" in person.page().text
    library = inside.site.library
    for language in ("en", "eo"):
        chosen = {library.any_pack(GAMES["stack"], language) for _ in range(60)}
        assert {library.packs[name].language for name in chosen} == {"en"}


@pytest.mark.parametrize(("language", "name"), [("es", "Narrador"), ("fr", "Narrator")])
def test_a_bot_narrator_is_named_in_its_packs_language(inside, language, name):
    opened = http().post(inside.url, data={"solo": "stack"}, headers={"Accept-Language": language})
    assert f">{name}<" in seated_by(Table(inside), opened).page().text


def test_the_home_page_says_where_the_bots_speak_english(inside, spoken):
    def warned(language):
        return (
            'id="in-english"' in http().get(inside.url, headers={"Accept-Language": language}).text
        )

    assert warned("eo")
    assert not warned("en")


@pytest.mark.slow
def test_a_pack_added_on_one_server_is_played_with_on_another(postgres):
    database = postgres.database()
    with Server(database, port=0) as one, Server(database, port=0) as two:
        table = Table(two)
        table.host.look()
        table.server = one
        accepted(add(table.host, SEAS), 201)
        table.server = two
        assert SPOILER in opening(table.host)
