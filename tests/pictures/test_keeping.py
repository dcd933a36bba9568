"""Pictures travel with their table, in either database, and go with it."""

import asyncio
import base64
import json

import pytest

from facedown.engine.errors import Malformed
from facedown.games import GAMES
from facedown.storage import open_store, pictures, salvage_file
from facedown.tables.log import saved
from facedown.tables.log.loading import load_history
from tests.support.api import Inside, Table
from tests.support.pictures import placed


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """A table with a picture in each kind of place, and one that was never used."""
    with Inside(tmp_path_factory.mktemp("original")) as server:
        table = Table(server, "stack", "Bo")
        ann, bo = table.people
        *shown, _ = (placed(server, ann) for _ in range(4))
        ann.move("say", picture=shown[0], to=[bo.seat])
        ann.move("pin", kind="place", name="Lair", secret=True, picture=shown[1])
        ann.move("set_portrait", picture=shown[2], seat=bo.seat)
        history = server.run(load_history(server.store, table.code, GAMES))
        kept = server.run(pictures.read_whole(server.store, table.code, shown))
    return server.database, history, kept


def test_a_saved_table_brings_its_pictures_and_deleting_it_takes_them(original, database):
    _, history, kept = original
    table, ids = saved.load(saved.save(history, kept), GAMES), [picture.id for picture in kept]

    async def load_and_delete(store):
        await store.load(table.rows, also=map(pictures.adding, table.pictures))
        await pictures.sweep(store, 2**40)
        loaded = await pictures.read_whole(store, table.code, ids)
        assert [(p.id, p.large) for p in loaded] == [(p.id, p.large) for p in kept]
        one_more = loaded[0]._replace(id="another", entry=None)
        assert not await pictures.add(store, one_more, pictures.Allowance(3, 10**6, 0))
        assert await pictures.add(store, one_more, pictures.Allowance(4, 10**6, 0))
        assert await pictures.hold(store, table.code, "another", one_more.seat, 5)
        await store.delete(table.code)
        assert not await pictures.read_whole(store, table.code, [*ids, "another"])

    store = open_store(database, serving=False)
    try:
        asyncio.run(load_and_delete(store))
    finally:
        store.close()


def test_a_picture_that_the_disk_has_spoilt_does_not_cost_the_saved_table(original):
    _, history, (first, *rest) = original
    file = saved.save(history, [first._replace(large=first.large[:-9]), *rest])
    assert len(saved.load(file, GAMES).pictures) == len(rest)


@pytest.mark.parametrize(
    "change",
    [{"large": base64.b64encode(b"<script>").decode()}, {"small": "é"}, {"picture": "x"}],
)
def test_a_saved_picture_is_checked_before_it_is_loaded(original, change):
    content = json.loads(saved.save(*original[1:]))
    del content["checksum"]
    content["pictures"][1] |= change
    with pytest.raises(Malformed, match="picture 2 is damaged"):
        saved.load(json.dumps(content | {"checksum": saved._checksum(content)}).encode(), GAMES)


def test_pictures_are_salvaged(original, tmp_path):
    database, _, kept = original
    salvage_file(database, tmp_path / "sound.sqlite")
    store = open_store(str(tmp_path / "sound.sqlite"), serving=False)
    try:
        assert asyncio.run(pictures.read_whole(store, kept[0].table, [p.id for p in kept])) == kept
    finally:
        store.close()
