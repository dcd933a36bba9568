import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.alerts import Discord, Ntfy, Push
from tests.support.api import Inside, Table, http
from tests.support.server import eventually

ASK = "Tell me when it is my move"

# A real subscription would call the browser maker's service, so this is ours instead.
_OUR_PUSH_SERVICE = """
Object.defineProperty(Notification, "permission", { value: "default" });
Notification.requestPermission = async () => "granted";
PushManager.prototype.getSubscription = async () => null;
PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
  const { url, keys } = await subscribeAtOurs(btoa(String.fromCharCode(...applicationServerKey)));
  return { toJSON: () => ({ endpoint: url, keys }) };
};"""

_GO_BEHIND = """() => {
  Object.defineProperty(document, "hidden", { value: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def site(tmp_path):
    with Ntfy() as ntfy, Discord() as discord, Push() as push:
        hosts = f"{discord.host},{push.host}"
        with Inside(tmp_path, alert_hosts=hosts, ntfy_url=ntfy.url) as site:
            site.port = site.url.rpartition(":")[2]
            site.ntfy, site.discord, site.push = ntfy, discord, push
            yield site


def test_on_a_home_network_one_tap_starts_alerts_and_one_stops_them(phone, site):
    table = Table(site, "stack", "Cy")
    bo = phone(site).join(table.code, "Bo")
    bo.menu(ASK)
    expect(bo.page.get_by_text("only for https addresses")).to_be_visible()
    expect(bo.page.get_by_text("Notify me in this browser")).to_be_hidden()

    bo.tap("Use the ntfy app")
    bo.sees(site.ntfy.wait_for(1)["topic"], ".topic")
    bo.tap("Nudge Cy")
    bo.sees("Cy has had today’s nudge.")
    bo.check_for_everyone()

    bo.tap("Be told in another way")
    bo.tap("Use a Discord channel")
    bo.page.get_by_label("Webhook URL").fill("my channel")
    bo.tap("Use it")
    bo.sees("not a plain web address", "[role=alert]")
    expect(bo.page.get_by_label("Webhook URL")).to_have_value("my channel")
    bo.page.get_by_label("Webhook URL").fill(site.discord.address()["url"])
    bo.tap("Use it")
    bo.sees("On, in Discord")

    # The next person needs no address. Nobody can borrow any other kind.
    ann, cy = table.people
    like = re.search(r'name="like" value="(.+?)"', ann.page("/alerts").text)[1]
    ann.post("/alerts", like=like)
    assert "Ann, alerts are on." in site.discord.wait_for(2)["content"]
    cy.post("/alerts", kind="ntfy")
    assert ann.post("/alerts", like=cy.seat).status_code == 422

    bo.tap("Back to the table")
    bo.connected().page.evaluate(_GO_BEHIND)
    eventually(lambda: not table.seats()["Bo"]["present"])

    bo.menu("Alerts are on")
    bo.tap("Stop alerts")
    bo.tap("Back to the table")
    bo.connected().tap("Menu")
    bo.sees(ASK, "#menu")


def test_web_push_is_one_tap_under_a_sub_path_and_its_worker_shows_the_alert(phone, site):
    site._settings.public_url = "http://127.0.0.1/sub"
    site.restart()
    root, table = f"{site.url}/sub", Table(site, "stack", "Bo")
    ann = phone(site)
    ann.context.add_init_script(_OUR_PUSH_SERVICE)
    ann.context.expose_function(
        "subscribeAtOurs",
        lambda key: site.push.address(key.rstrip("=").translate(str.maketrans("+/", "-_"))),
    )
    cookie = {"name": f"facedown-{table.code}", "value": table.host.token, "url": site.url}
    ann.context.add_cookies([cookie])
    ann.page.goto(f"{root}/t/{table.code}/alerts")

    devtools = ann.context.new_cdp_session(ann.page)
    found = devtools.send("Page.getAppManifest")
    assert (found["errors"], found["manifest"]["scope"]) == ([], f"{root}/")
    for icon in json.loads(found["data"])["icons"]:
        assert http().get(f"{root}/{icon['src']}").headers["content-type"] == "image/png"

    with ann.context.expect_event("serviceworker") as started:
        ann.tap("Notify me in this browser")
    ann.sees("On, in the browser where you asked")
    trial = eventually(lambda: site.push.got)[0]
    shown = started.value.evaluate(
        """(data) => new Promise((resolve) => {
          registration.showNotification = async (...shown) => resolve(shown);
          dispatchEvent(new PushEvent("push", { data }));
        })""",
        json.dumps(trial),
    )
    assert shown[0] == f"STACK, table {table.code}"
    assert (shown[1]["body"], shown[1]["data"]) == (trial["body"], f"{root}/t/{table.code}")
