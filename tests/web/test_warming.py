import subprocess
import sys
import tempfile

from facedown.web.render.templating import environment
from facedown.web.warming import warm_up
from tests.support.api import Inside, Table


def test_a_first_start_needs_neither_alembic_nor_the_packs(tmp_path):
    program = f"""
import sys
from facedown import packs
from facedown.cli import server
from facedown.settings import Settings
from facedown.storage import open_store
store = open_store({str(tmp_path / "new.sqlite")!r}, serving=True)
server.create_app(Settings(packs={str(tmp_path)!r}), store, server.GAMES)
store.close()
print({{"alembic", "psycopg", "rich"}} & sys.modules.keys(), packs.built_in.cache_info().misses)
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set() 0\n"


def test_once_warm_no_first_page_compiles_anything(tmp_path, monkeypatch):
    with Inside(tmp_path) as server:
        server.run(warm_up(server.site))
        monkeypatch.setattr(server.site.templates().loader, "get_source", None)
        for game in server.site.library.games:
            for person in Table(server, game, "Bo").people:
                assert person.page().status_code == 200


def test_a_template_is_compiled_once_for_all_starts_unless_its_copy_is_damaged(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    drawn = environment().get_template("sprite.html").render()
    later = environment()
    later.compile = None
    assert later.get_template("sprite.html").render() == drawn
    (kept,) = tmp_path.rglob("*.cache")
    kept.write_bytes(kept.read_bytes()[:20])
    assert environment().get_template("sprite.html").render() == drawn
    homeless = environment()
    homeless.bytecode_cache.directory = str(tmp_path / "gone")
    assert homeless.get_template("sprite.html").render() == drawn
