"""A story that goes on for days, as someone in another time zone finds it."""

from datetime import UTC, datetime
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.api import Inside, Table
from tests.support.browser import Phone
from tests.support.past import backdate


@pytest.mark.slow
def test_lines_and_downloads_are_dated_by_the_readers_clock(browser, tmp_path):
    with Inside(tmp_path) as server:
        server.port = urlsplit(server.url).port
        table = Table(server)
        server.lengthen(table, 35)
        late = table.host.say("Past midnight.")
        backdate(server, table, "2024-03-09T14:50Z")
        backdate(server, table, "2024-03-09T15:10Z", late)

        bo = Phone(browser, server, timezone_id="Asia/Tokyo", locale="en-GB")
        bo.page.clock.set_fixed_time(datetime(2024, 3, 11, 3, tzinfo=UTC))
        table.host.move("end")
        bo.page.goto(f"/t/{table.code}")
        bo.page.get_by_label("Your name").fill("Bo")
        bo.tap("Join the next game")
        bo.connected().sees("You get your role when the next game starts.")
        days, minutes = bo.page.locator(".day"), bo.page.locator(".minute")

        def dated():
            expect(days.nth(0)).to_contain_text("9 March")
            expect(days.nth(1)).to_have_text("yesterday")
            expect(days).to_have_count(3)  # and the day on which this test runs
            assert minutes.all_inner_texts()[:2] == ["23:50", "00:10"]

        dated()
        bo.tap("Earlier")
        expect(bo.page.locator("#e0 .day")).to_be_visible()
        table.host.move("correct_line", entry=late, text="Well past midnight.")
        bo.sees("Well past midnight.")
        dated()

        bo.reach(table.host.move("rename", name="Anna")["version"])
        dated()
        bo.check_for_everyone()

        with bo.page.expect_download() as download:
            bo.tap("Keep the story")
        assert "10 March 2024" in download.value.path().read_text(encoding="utf-8")

        bo.page.goto(f"/t/{table.code}/story")
        dated()
        assert bo.errors == []
        bo.context.close()
