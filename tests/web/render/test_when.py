"""Times and days, where no script tells them."""

import re
import time

import pytest

from facedown.web.render.when import ago
from tests.support.api import Inside, Table
from tests.support.command import output
from tests.support.past import backdate

HOUR, DAY = 3600, 86400


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Inside(tmp_path_factory.mktemp("when")) as server:
        yield server


@pytest.fixture(scope="module")
def table(server):
    table = Table(server)
    table.host.say("Dusk.")
    late = table.host.say("Later.")
    backdate(server, table, "2024-03-09T23:30Z")
    backdate(server, table, "2024-03-10T00:30Z", late)
    return table


def days(download):
    assert download.status_code == 200
    return re.findall(r"(\d+) March 2024", download.text)


@pytest.mark.parametrize("file", ["/story.md", "/story.html"])
def test_a_download_is_dated_in_the_zone_that_its_reader_names(table, file):
    zones = ("UTC", "America/Los_Angeles", "Asia/Calcutta")
    found = [days(table.host.page(file, params={"zone": zone})) for zone in zones]
    assert found == [["9", "10"], ["9"], ["10"]]


def test_with_no_zone_or_an_unknown_one_a_download_is_dated_as_the_machine_is(table):
    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("TZ", "JST-9")
            time.tzset()
            exported = output("export", table.code, "--database", table.server.database)
            assert re.findall(r"(\d+) March 2024", exported) == ["10"]
            for zone in ("", "Etc/Unknown", "Europe", "Europe/", "zone.tab", "a\0b", "x" * 500):
                assert days(table.host.page("/story.md", params={"zone": zone})) == ["10"]
    finally:
        time.tzset()


@pytest.mark.parametrize("path", ["", "/story"])
def test_with_no_script_each_sitting_says_how_long_ago_it_was(server, path):
    table = Table(server)
    second, third = table.host.say("Second."), table.host.say("Third.")
    for start, passed in ((0, 3 * DAY), (second, 2 * HOUR + 600), (third, 2 * HOUR)):
        backdate(server, table, time.time() - passed, start)
    page = table.host.page(path).text
    found = re.findall(r'<noscript><p class="day">(.*?)</p></noscript>\s*<div id="e(\d+)"', page)
    assert found == [("3 days ago", "0"), ("2 hours ago", str(second))]


def test_how_long_ago_is_said_in_the_largest_unit_that_fits():
    passed = (-5, 59, 60, HOUR - 1, HOUR, DAY, 1.8 * DAY, 90 * DAY, 800 * DAY)
    assert [str(ago(0, now)) for now in passed] == [
        *("just now", "just now", "1 minute ago", "59 minutes ago", "1 hour ago"),
        *("1 day ago", "2 days ago", "3 months ago", "2 years ago"),
    ]
