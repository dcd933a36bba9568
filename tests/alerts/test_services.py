"""What each service is sent, and what follows from its answer."""

import logging

import pytest

from facedown.alerts import delivery
from facedown.alerts.sender import AT_ONE_HOST
from facedown.tables.log import saved
from facedown.tables.log.loading import load_history
from tests.support.alerts import Ntfy, encoded, subscribe
from tests.support.api import Table, http, refusal
from tests.support.server import eventually

STOPPED = "Your alerts have stopped"


def push_address(site, push):
    return push.address(http().get(f"{site.url}/push-key").text)


def test_a_push_is_encrypted_for_the_browser_and_signed_with_a_key_that_lasts(site, push):
    table = Table(site, "stack", "さくら")
    address = push_address(site, push)
    site.restart()
    subscribe(table.people[1], address)
    assert push.wait_for(2) == {
        "title": f"STACK, table {table.code}",
        "body": "さくら, it is your move.",
        "url": table.link,
        "table": table.code,
    }


def test_a_name_can_ping_nobody_in_discord_and_is_no_link(site, discord):
    table = Table(site, "stack", "@everyone [a](b) <@1>")
    subscribe(table.people[1], discord.address())
    message = discord.wait_for(2)
    assert message["content"].splitlines() == [
        f"**STACK, table {table.code}**",
        "@\u200beveryone \\[a\\]\\(b\\) \\<@\u200b1\\>, it is your move.",
        table.link,
    ]
    assert (message["allowed_mentions"], message["query"]) == ({"parse": []}, {"wait": ["true"]})


def test_discord_is_given_the_time_that_it_asks_for(site, discord):
    discord.limit(0.3)
    subscribe(Table(site, "stack", "Bo").host, discord.address())
    site.settle()
    refused, accepted = discord.calls
    assert accepted - refused >= 0.3
    assert len(discord.got) == 1


def test_a_failing_service_is_tried_again_at_growing_intervals(site, ntfy):
    ntfy.script += [(500, {}), (429, {"retry_after": "soon"}), (503, [], ("Retry-After", "nan"))]
    subscribe(Table(site, "stack", "Bo").host, ntfy.address())
    site.settle()
    assert (len(ntfy.calls), len(ntfy.got)) == (4, 1)
    assert ntfy.calls[3] - ntfy.calls[2] >= 4 * delivery.FIRST_BACK_OFF


def test_a_dead_webhook_is_dropped_for_all_who_share_it_and_each_is_told(site, discord):
    table = Table(site, "stack", "Bo", "Cy")
    ann, bo, cy = table.people
    subscribe(bo, subscribe(ann, discord.address()))
    site.settle()
    bo.page()
    discord.reset()
    discord.hooks.clear()
    with bo.live_page() as page:
        page.next()
        page.connection.send("hidden")
        page.drain()
        cy.say("@Ann and @Bo")
        page.until(lambda update: STOPPED in str(update))
    site.settle()
    assert (site.rows("recipients"), len(discord.calls)) == ([], 1)
    assert [STOPPED in person.page().text for person in table.people] == [True, True, False]
    ann.post("/alerts", stop="")
    assert STOPPED not in ann.page().text


@pytest.mark.parametrize("death", ["gone", "redirect", "bad key", "silence"])
def test_an_address_that_cannot_work_is_dropped(site, push, ntfy, monkeypatch, death):
    ann, address = Table(site, "stack", "Bo").host, push_address(site, push)
    if death == "gone":
        push.subscriptions.clear()
    elif death == "redirect":
        push.script.append((307, {}, ("Location", ntfy.url)))
    elif death == "bad key":
        address["keys"]["p256dh"] = encoded(b"\x04" + bytes(64))
    else:
        monkeypatch.setattr(delivery, "MAX_FAILURES", 2)
        push.script += [(500, {})] * 2
    subscribe(ann, address)
    eventually(lambda: STOPPED in ann.page().text)
    assert (site.rows("recipients"), push.got, ntfy.calls) == ([], [], [])


def test_a_service_that_hangs_holds_up_no_move_and_no_other_service(site, ntfy, discord):
    ntfy.awake.clear()
    table = Table(site, "stack", *(f"P{n}" for n in range(AT_ONE_HOST + 2)))
    for person in table.people[1:]:
        subscribe(person, ntfy.address())
    eventually(lambda: len(ntfy.calls) == AT_ONE_HOST)
    table.host.say("@P1")
    subscribe(table.host, discord.address())
    discord.wait_for(1)
    assert len(ntfy.calls) == AT_ONE_HOST
    ntfy.awake.set()
    site.settle()
    assert len(ntfy.got) == 2 * (AT_ONE_HOST + 2)  # a trial and a turn each


def test_a_host_that_is_not_allowed_is_refused_and_never_called(site):
    table = Table(site)
    with Ntfy() as unlisted:
        response = table.host.call("PUT", "/alert", json=unlisted.address())
        assert refusal(response) == (422, "malformed")
        assert unlisted.host in response.text
        assert refusal(table.spectator.call("PUT", "/alert", json=unlisted.address()))[0] == 401
        assert (site.rows("recipients"), unlisted.calls) == ([], [])


def test_addresses_and_keys_are_in_no_log_save_download_or_other_page(
    site, ntfy, discord, push, caplog
):
    caplog.set_level(logging.DEBUG)
    table = Table(site, "stack", "Bo", "Cy", "Di")
    addresses = ntfy.address(), discord.address(), push_address(site, push)
    ntfy.script.append((500, {}))
    for person, address in zip(table.people, addresses, strict=False):
        subscribe(person, address)
    site.settle()
    discord.hooks.clear()
    di = table.people[3]
    pages = [di.page(path).text for path in ("", "/alerts", "/story.md", "/story.html")]
    di.move("nudge", seat=table.people[1].seat)
    site.settle()

    history = site.run(load_history(site.store, table.code, site.lobby.library.games))
    file = saved.save(history).decode()
    assert "alerts_set" not in file
    replies = [di.call("GET", path).text for path in ("", "/seats", "/log")]
    everything = str([site.rows("log"), file, caplog.text, pages, replies])
    assert "dropped: status 404" in everything
    secrets = [address["url"].rpartition("/")[2] for address in addresses]
    secrets += [*addresses[2]["keys"].values(), "PRIVATE KEY"]
    assert [secret for secret in secrets if secret in everything] == []
