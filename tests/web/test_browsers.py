"""A browser's seats are under one cookie, however many its tables and its servers."""

import re
from pathlib import Path

import pytest

from facedown.storage import Unavailable
from facedown.storage.holdings import BROWSERS_A_TOKEN, Holdings
from tests.support.api import Inside, Table
from tests.support.nginx import nginx
from tests.support.pages import Browser
from tests.support.server import free_port


@pytest.fixture(scope="module")
def house(tmp_path_factory):
    with Inside(tmp_path_factory.mktemp("browsers")) as server:
        yield server


def listed(browser, home="/"):
    assert browser.go(home).page.status_code == 200
    return set(re.findall(r'href="[^"]*/t/([\w-]+)', browser.page.text))


def give_old_cookie(browser, person, path="/"):
    browser.client.cookies.set(f"facedown-{person.table.code}", person.token, "127.0.0.1", path)


def test_cookies_do_not_grow_with_tables_and_all_are_listed(house):
    ann, codes, sizes = Browser(house.url), set(), []
    for _ in range(8):
        table = Table(house)
        ann.go(table.link).submit("/seats", name="Bo")
        codes.add(table.code)
        sizes.append(len(ann.cookies))
    assert sizes[3] == sizes[-1] < 150
    assert listed(ann) == codes


@pytest.mark.parametrize("many", [30, 175])
def test_the_first_releases_cookies_are_folded_in_behind_nginx(tmp_path, many):
    port = free_port()
    origin = f"https://127.0.0.1:{port}"
    with (
        Inside(tmp_path, public_url=f"{origin}/facedown") as house,
        nginx(tmp_path, port, house.url.rpartition(":")[2]) as trust,
    ):
        ann, tables = Browser(origin, verify=trust), [Table(house) for _ in range(many)]
        for table in tables:
            give_old_cookie(ann, table.host, "/facedown")
        for _ in range(2 + many // 20):
            assert listed(ann, "/facedown/") == {table.code for table in tables}
        assert len(ann.client.cookies) == 1
        for table in (tables[0], tables[-1]):
            assert ann.go(f"/facedown/t/{table.code}").seat == table.host.seat


def test_a_second_server_on_the_host_disturbs_neither_kind_of_cookie(house, server):
    ann, (old, new), other = Browser(house.url), (Table(house), Table(house)), Table(server)
    ann.sit_as(new.host)
    give_old_cookie(ann, old.host)
    there = Browser(server.url, cookies=ann.client.cookies.jar).sit_as(other.host)
    assert listed(there) == listed(there) == {other.code}
    assert listed(ann) == {old.code, new.code}
    assert listed(there) == {other.code}


def test_the_database_holds_neither_a_token_nor_a_browsers_secret(house):
    table = Table(house)
    ann = Browser(house.url).sit_as(table.host)
    stored = b"".join(file.read_bytes() for file in Path(house.database).parent.glob("*.sqlite*"))
    assert table.code.encode() in stored
    for secret in (table.host.token, ann.client.cookies["facedown_browser"]):
        assert secret.encode() not in stored


def test_a_personal_link_is_remembered_for_only_so_many_browsers(house):
    table = Table(house)
    browsers = [Browser(house.url).sit_as(table.host) for _ in range(BROWSERS_A_TOKEN + 1)]
    assert [each.reload().seat for each in browsers[:2]] == [None, table.host.seat]


def test_a_personal_link_works_on_a_full_disk(house, monkeypatch):
    async def full(*_):
        raise Unavailable("The disk is full.")

    table = Table(house)
    monkeypatch.setattr(Holdings, "keep", full)
    assert Browser(house.url).sit_as(table.host).reload().seat == table.host.seat
