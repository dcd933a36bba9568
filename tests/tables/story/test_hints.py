"""A bot's hints, which are no part of the story."""

import pytest

from facedown.engine.improv.scene import Hint
from facedown.tables.moves import GiveHint, Say
from tests.support import made_up
from tests.support.api import Inside, Table


@pytest.mark.slow
def test_a_hint_is_stored_as_itself_read_and_found_in_any_language_and_not_in_the_book(tmp_path):
    with made_up.spoken(tmp_path), Inside(tmp_path) as server:
        table = Table(server, "stack", "Bo")
        ann, bo = table.people
        hints = GiveHint(hint=Hint(id="act", seat=bo.seat)), GiveHint(hint=Hint(id="from later"))
        live = server.lobby.tables[table.code]
        server.run(live.move_bot(ann.seat, table.version, Say(text="A wolf!"), *hints))
        (row,) = server.run(server.store.read(table.code, table.version))
        assert "higher card" not in row.body
        server.forget()

        entry = table.story()[-1]
        assert entry["text"] == "A wolf!"
        assert [told[:33] for told in entry["told"]] == ["Hint for Bo: The higher card wins"]
        for book in (bo.page("/story.md").text, bo.page("/story.html").text):
            assert ("A wolf!" in book, "higher card" in book) == (True, False)

        word, abroad = made_up.translated("higher"), {"Accept-Language": made_up.CODE}
        assert f"<mark>{word}</mark>" in bo.page(f"/search?q={word}", headers=abroad).text
        assert "<mark>" not in bo.page("/search?q=higher", headers=abroad).text
        assert "<mark>higher</mark>" in bo.page("/search?q=higher").text
