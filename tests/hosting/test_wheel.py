"""An installed Facedown is whole, and needs nothing from the source folder."""

import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import urljoin
from zipfile import ZipFile

import pytest
from hatchling.build import build_wheel

from facedown.games import GAMES
from tests.support.party import Party, call
from tests.support.server import Server

ROOT = Path(__file__).parents[2]


@pytest.mark.slow
def test_a_wheel_holds_every_file_and_serves_from_another_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    installed = tmp_path / "installed"
    with ZipFile(tmp_path / build_wheel(str(tmp_path))) as wheel:
        wheel.extractall(installed)
        packed = set(wheel.namelist())
    source = {
        path.relative_to(ROOT / "src").as_posix()
        for path in (ROOT / "src" / "facedown").rglob("*")
        if path.is_file() and "__pycache__" not in path.parts and not path.name.startswith(".")
    }
    assert source - packed == set()

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(installed))
    whence = [sys.executable, "-c", "import facedown; print(facedown.__file__)"]
    assert subprocess.check_output(whence, text=True).startswith(str(installed))
    with Server("facedown.sqlite") as server:
        for game in GAMES:
            party = Party.gather(server, game)
            party.move("Ann", {"type": "add_stand_in", "role": GAMES[game].roles[-1].id})
            for path in ("/", f"/rules/{game}", f"/t/{party.code}"):
                page = call("GET", server.url + path).raise_for_status()
        assets = re.findall(r'(?:href|src)="([^"]*/static/[^"]+)"', page.text)
        assert {call("GET", urljoin(server.url, asset)).status_code for asset in assets} == {200}
