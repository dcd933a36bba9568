"""A whole game through the tunnel in real browsers, while the relay does its worst."""

from playwright.sync_api import expect

from tests.support.browser import Phone, chromium
from tests.support.relay import LocalhostRun, Sish, SrvUs
from tests.support.server import eventually
from tests.support.sharing import shared


def invitation(person):
    return person.page.locator("#menu .share .link, .join .link").first


def hand(person):
    return person.page.locator("#hand .card").evaluate_all("all => all.map(card => card.ariaLabel)")


def drew_red(person):
    return person.page.locator(".stage .turned.red").count() > 0


def open_table(host, game):
    host.page.goto(host.server.host_link)
    host.page.get_by_label("Your name").fill("Mo")
    host.tap(game, ".games")
    host.tap("Open the table")
    return host.connected()


def join(friend, name):
    friend.page.get_by_label("Your name").fill(name)
    friend.tap("Join as")
    return friend.connected()


def play_a_leg(mc, hero, force):
    hero.tap("Try it")
    mc.tap("Draw for the attempt")
    if drew_red(mc):
        force.tap("Put it in the way")
        mc.tap("Draw for the obstacle")
    else:
        force.tap("That is how it went")


def test_a_game_outlives_a_cut_line_and_a_changed_address(tmp_path):
    with (
        LocalhostRun(tmp_path) as relay,
        shared(tmp_path, relay, rate_limits="on") as server,
        chromium() as browser,
    ):
        everyone = [Phone(browser, server, ignore_https_errors=True) for _ in range(4)]
        mo, ann, bo, television = everyone
        code = open_table(mo, "Adventure").code
        television.page.goto(f"{server.url}/t/{code}/screen")
        ann.page.goto(invitation(mo).text_content())
        join(ann, "Ann")

        bo.page.goto(server.address)
        bo.sees("Ask them for their table’s code")
        expect(bo.control("Open the table")).to_have_count(0)
        bo.check_for_everyone()
        bo.page.get_by_label("Table code or link").fill(code.lower())
        bo.tap("Find it")
        join(bo, "Bo")

        ann.connected().tap("Set out")
        play_a_leg(mo, ann, bo.connected())

        relay.no_tunnel = Sish.no_tunnel  # A relay's 404 must not be taken for a deleted table.
        for mishap in (relay.cut, relay.change_address):
            old = server.address
            mishap()
            new = eventually(lambda old=old: server.address != old and server.address)
            for open_page in (mo, television):
                expect(invitation(open_page)).to_contain_text(f"{new}/t/{code}")
            for friend, name in ((ann, "Ann"), (bo, "Bo")):
                friend.sees("ask the host whether the link has changed", "#connection")
                friend.page.goto(invitation(mo).text_content())
                friend.tap("I was here")
                friend.tap(f"I am {name}")
                mo.tap("Let them in")
                mo.connected()
                friend.connected()
            play_a_leg(mo, ann, bo)

        while mo.page.locator(".stage.ended").count() == 0:
            mo.tap("Final attempt")
            mo.tap("Turn the card")
            if not drew_red(mo):
                mo.tap("Go on without")
        for each in everyone:
            each.sees("Ann reaches", ".stage")
            assert each.errors == []
    assert "Traceback" not in server.log


def test_at_a_lasting_address_a_restart_or_a_cut_line_costs_a_friend_nothing(tmp_path):
    with SrvUs(tmp_path) as relay, shared(tmp_path, relay) as server, chromium() as browser:
        mo, ann = (Phone(browser, server, ignore_https_errors=True) for _ in range(2))
        ann.page.goto(invitation(open_table(mo, "STACK")).text_content())
        cards = hand(join(ann, "Ann"))
        for mishap in (relay.cut, server.restart):
            mishap()
            ann.say(f"Still here after the {mishap.__name__}.")
            mo.sees(f"Still here after the {mishap.__name__}.", "#entries")
        ann.page.reload()
        assert hand(ann.connected()) == cards != []
        assert mo.errors == ann.errors == []
    assert "Traceback" not in server.log
