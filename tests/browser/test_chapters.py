"""After the credits, and catching up, on a phone."""

import pytest

from tests.browser.seated import sit, take
from tests.support.api import Table


@pytest.mark.slow
@pytest.mark.parametrize("script", [True, False])
def test_the_next_chapter_asks_first_can_be_undone_and_is_listed(phone, server, script):
    table = Table(server, "stack", "Bo")
    ann, bo = table.people
    bo.move("describe", name="Mara")
    take(bo, "place")
    ann.move("set_premise", title="Dust")
    ann.move("end")
    host = sit(phone(java_script_enabled=script), ann)
    for way_on in ("Something new", "Next chapter"):
        host.tap(way_on)
        assert ann.view["status"] == "over"
        if script:
            host.check_for_everyone()
        host.tap("Not yet")
    ann.move("pin", kind="thread", name="Who paid the sheriff?")
    host.page.reload()
    if script:
        host.check_for_everyone()
    host.tap("Next chapter")
    host.tap("Yes, next chapter")
    host.sees("The next chapter begins")
    host.tap("Undo")
    host.sees("Play again")
    host.tap("Redo")
    host.menu("Previously")
    host.sees("Who paid the sheriff?")
    if script:
        host.check_for_everyone()
    host.tap("Dust", "nav")
    host.sees("Mara (Bo) lays down")
    assert table.spectator.page("/chapters/3").status_code == 404
