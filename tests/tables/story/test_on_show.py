"""What a shared screen shows large."""

import re

from tests.support.api import Inside, Table
from tests.support.pictures import placed


def test_the_screen_shows_the_latest_picture_that_everyone_may_see(tmp_path):
    def shown():
        found = re.search(r'class="easel" data-key="(.+?)"', ann.page("/screen").text)
        return found and found[1]

    with Inside(tmp_path) as server:
        ann, bo = Table(server, "stack", "Bo").people
        lair, town, note = (placed(server, ann, colour) for colour in ("red", "green", "blue"))
        ann.move("pin", kind="place", name="The lair", picture=lair, secret=True)
        assert shown() is None
        line = ann.move("say", text="The town.", picture=town)["version"]
        ann.move("say", text="Psst.", picture=note, to=[bo.seat])
        assert shown() == town
        pin = ann.look()["board"][0]["pin"]
        ann.move("change_pin", pin=pin, secret=False)
        assert shown() == lair
        ann.move("change_pin", pin=pin, settled=True)
        assert shown() == town
        ann.move("remove_line", entry=line)
        assert shown() is None
