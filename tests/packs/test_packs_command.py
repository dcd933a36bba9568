import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from facedown.cli import app

SAMPLE = Path(__file__).parents[1] / "samples" / "v1" / "story-pack.toml"


@pytest.fixture
def packs(tmp_path):
    def packs(*words):
        folder = {"FACEDOWN_PACKS": str(tmp_path)}
        return CliRunner().invoke(app, ["packs", *map(str, words)], env=folder)

    return packs


def test_check_covers_the_built_in_packs_and_the_servers_folder(packs, tmp_path):
    shutil.copy(SAMPLE, tmp_path / "sea.toml")
    result = packs("check")
    assert result.exit_code == 0
    assert "western is ready to play" in result.stdout
    assert "sea is ready to play: names 3, openings 1, beats 3" in result.stdout


def test_check_goes_through_every_path_before_it_fails(packs, tmp_path):
    result = packs("check", tmp_path / "gone.toml", tmp_path, SAMPLE)
    assert result.exit_code == 1
    assert result.stdout.startswith("story-pack is ready to play")
    assert result.stderr.splitlines() == [
        f"{tmp_path / 'gone.toml'}: There is no such file.",
        f"{tmp_path}: There is no .toml file in this folder.",
    ]


def test_list_shows_whose_each_pack_is_and_where_yours_go(packs, tmp_path):
    shutil.copy(SAMPLE, tmp_path / "Western.toml")
    (tmp_path / "broken.toml").write_text("oops")
    result = packs("list")
    rows = [line.split()[:4] for line in result.stdout.splitlines()]
    assert ["western", "story", "yours", "High"] in rows
    assert ["journey", "journey", "built", "in"] in rows
    assert str(tmp_path) in result.stdout
    assert "facedown packs check" in result.stderr


def test_a_pack_saved_as_text_is_not_left_out_in_silence(packs, tmp_path):
    shutil.copy(SAMPLE, tmp_path / "sea.txt")
    alone = packs("check", tmp_path / "sea.txt")
    assert (alone.exit_code, alone.stdout) == (1, "")
    assert "must end in .toml" in alone.stderr
    assert "sea.txt is left out" in packs("check").stdout


@pytest.mark.parametrize(("command", "status"), [("check", 1), ("list", 0)])
def test_a_folder_that_was_asked_for_but_is_not_there_is_named(packs, tmp_path, command, status):
    tmp_path.rmdir()
    result = packs(command)
    assert result.exit_code == status
    assert f"FACEDOWN_PACKS names {tmp_path}, but" in result.stderr
