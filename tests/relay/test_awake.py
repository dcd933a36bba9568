from contextlib import closing, contextmanager

import wakepy

from facedown.relay import Awake
from tests.support.server import eventually


def test_the_computer_stays_awake_from_the_first_play_until_the_server_stops(monkeypatch):
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")
    with closing(Awake()) as awake:
        assert wakepy.modecount() == 0
        awake.stir()
        eventually(lambda: [mode for mode in wakepy.global_modes() if mode.active])
    assert wakepy.modecount() == 0


def test_it_may_sleep_a_while_after_play_ends_and_is_kept_awake_when_play_begins_again():
    asked = []

    @contextmanager
    def no_sleep():
        asked.append("stay")
        yield
        asked.append("sleep")

    with closing(Awake(0.01, no_sleep)) as awake:
        for times in (1, 2):
            awake.stir()
            eventually(lambda times=times: asked == ["stay", "sleep"] * times)


def test_a_system_that_refuses_is_no_error(monkeypatch, capfd):
    def broken():
        raise OSError("no session bus")

    monkeypatch.setenv("WAKEPY_FORCE_FAILURE", "1")
    for awake in (Awake(), Awake(no_sleep=broken)):
        with closing(awake):
            awake.stir()
    assert capfd.readouterr() == ("", "")
