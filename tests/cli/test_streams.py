"""Windows gives a pipe or a file its own code page, and some servers have only ASCII."""

import io
import json
import shutil
import sys
from pathlib import Path

import pytest

from facedown import cli

SAMPLES = Path(__file__).parents[1] / "samples" / "v1"


@pytest.fixture(params=["cp1252", "ascii"])
def run(request, monkeypatch, tmp_path):
    """Returns the status, and the bytes that a command wrote to a strict stream."""
    monkeypatch.setenv("FACEDOWN_PACKS", str(tmp_path))
    monkeypatch.setenv("FACEDOWN_DATABASE", str(tmp_path / "桜.sqlite"))
    monkeypatch.setattr(cli.gc, "set_threshold", lambda *_: None)

    def run(*words):
        stream = io.TextIOWrapper(io.BytesIO(), encoding=request.param)
        with monkeypatch.context() as patch:
            patch.setattr(sys, "argv", ["facedown", *map(str, words)])
            patch.setattr(sys, "stdout", stream)
            patch.setattr(sys, "stderr", stream)
            with pytest.raises(SystemExit) as ended:
                cli.main()
        stream.flush()
        return ended.value.code, stream.buffer.getvalue()

    return run


def test_every_command_gets_its_words_out_whatever_the_encoding(run, tmp_path):
    pack = (SAMPLES / "story-pack.toml").read_text(encoding="utf-8")
    (tmp_path / "海.toml").write_text(pack.replace("High Seas", "さくら 🦊"), encoding="utf-8")
    for words, status, said in [
        (["packs", "list"], 0, b"Your own packs go in"),
        (["packs", "check", tmp_path], 0, b"is ready to play"),
        (["packs", "check", "無.toml"], 1, b"There is no such file."),
        (["load", SAMPLES / "stack.json"], 0, b"/claim#"),
        (["tables"], 0, b"stack"),
        (["backup", tmp_path / "写.sqlite"], 0, b"Backed up"),
        (["odds", "destiny"], 0, b"Destiny Cards"),
        (["odds", "チェス"], 1, b"There is no game called"),
        (["simulate", "adventure", "--games", 2], 0, b"Adventure"),
        (["serve", "--港"], 2, b"No such option"),
        (["--help"], 0, b"role-playing"),
    ]:
        ended, written = run(*words)
        assert (ended, said in written) == (status, True), written


def test_a_story_is_exported_as_utf_8_whatever_the_encoding(run, tmp_path):
    shutil.copy(SAMPLES / "facedown.sqlite", tmp_path / "桜.sqlite")
    table = json.loads((SAMPLES / "expected.json").read_bytes())["stack"]
    status, story = run("export", table["code"])
    assert status == 0
    assert not story.isascii()
    assert all(name in story.decode() for name in table["tokens"])
