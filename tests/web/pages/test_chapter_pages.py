"""Reading a chapter from its beginning, and catching up."""

import html
import re

from tests.support.api import Inside, Table


def test_a_chapter_is_read_forwards_each_entry_once_and_never_anothers_whisper(tmp_path):
    with Inside(tmp_path) as server:
        table = Table(server, "stack", "Bo")
        ann, bo = table.people
        ann.move("say", text="Psst.", to=[ann.seat])
        ann.move("pin", kind="thread", name="The mole", secret=True)
        server.lengthen(table, 120)
        ann.move("end")
        second = ann.move("play_again", game="stack", keep=True)["version"]

        pages = [bo.page("/chapters/1").text]
        onward = re.search(r'rel="next" href="/t/[\w-]+([^"]+)"', pages[0])[1]
        pages.append(bo.page(html.unescape(onward)).text)
        ids = [int(id) for page in pages for id in re.findall(r'<div id="e(\d+)"', page)]
        assert ids == [entry["id"] for entry in table.story() if entry["id"] < second]
        assert 'rel="next"' not in pages[1]
        assert "Psst." in ann.page("/chapters/1").text
        assert "The mole" in ann.page("/previously").text
        assert not re.search("Psst|The mole", pages[0] + bo.page("/previously").text)
        assert bo.page("/chapters/3").status_code == 404
