"""Pictures on a phone: chosen, pasted, enlarged, and failing without the loss of a word."""

import base64

import pytest
from playwright.sync_api import expect

from tests.browser.seated import sit
from tests.support.api import Table
from tests.support.pictures import plain, sent

pytestmark = pytest.mark.slow

_PASTE = """(box, png) => {
  const clipboardData = new DataTransfer();
  const bytes = Uint8Array.from(atob(png), (letter) => letter.charCodeAt(0));
  clipboardData.items.add(new File([bytes], "image.png", { type: "image/png" }));
  box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


def choose(phone, within, file):
    chosen = {"name": "map.png", "mimeType": "image/png", "buffer": file}
    phone.page.locator(f"{within} [type=file]").set_input_files(chosen)


def test_a_chosen_picture_outlives_a_reload_is_sent_once_and_can_be_enlarged(phone, server):
    table = Table(server, "stack", "Bo")
    ann = sit(phone(), table.host).connected()
    ann.tap("+", "#say")
    choose(ann, "#extras", plain(size=(900, 600)))
    expect(ann.page.locator(".story .chosen img")).to_be_visible()
    ann.page.locator(".story .chosen input").fill("The docks")
    ann.page.reload()
    expect(ann.page.locator(".story .chosen img")).to_be_visible()
    ann.connected().check_for_everyone()
    ann.tap("Say", "#say")
    expect(ann.page.locator(".story .chosen")).to_be_hidden()
    ann.say("And so on.")
    assert [bool(line["picture"]) for line in table.story()[-2:]] == [True, False]

    ann.tap(ann.page.get_by_role("link", name="The docks"))
    expect(ann.page.locator("dialog img")).to_have_js_property("naturalWidth", 900)
    table.host.move("remove_line", entry=table.story()[-2]["id"])
    expect(ann.page.locator("dialog, a.picture")).to_have_count(0)


def test_nothing_moves_when_a_picture_arrives(phone, server):
    table, held = Table(server), []
    for size in ((900, 600), (300, 900), (2000, 100)):
        table.host.move("say", picture=sent(table.host, plain(size=size)))
    ann = phone()
    ann.page.route("**/pictures/*", lambda request: held.append(request))
    ann.page.goto(f"/t/{table.code}?watch", wait_until="domcontentloaded")
    images = ann.connected().page.locator("a.picture img").all()
    before = [image.bounding_box() for image in images]
    ann.page.unroute("**/pictures/*")
    for image, width in zip(images, (640, 213, 640), strict=True):
        expect(image).to_have_js_property("naturalWidth", width)
    after = [image.bounding_box() for image in images]
    assert after == [pytest.approx(box, abs=1) for box in before]


def test_a_passed_device_is_given_only_the_pictures_of_whoever_holds_it(phone, server):
    table = Table(server)
    table.host.move("say", picture=sent(table.host), to=[table.host.seat])
    device = sit(phone(), table.host).connected()
    device.tap("Only one device")
    device.page.locator(".welcome [name=name]").fill("Bo")
    device.tap("Add", ".welcome")
    device.page.goto(f"/t/{table.code}")
    device.tap("I am Ann")
    expect(device.page.locator("a.picture img")).to_have_js_property("naturalWidth", 60)
    address = device.page.locator("a.picture").get_attribute("href")
    device.tap("Ann is done")
    device.tap("I am Bo")
    assert device.page.evaluate("async (url) => (await fetch(url)).status", address) == 404


def test_words_wait_for_a_slow_picture_and_stay_if_it_fails(phone, server):
    table, held = Table(server), []
    ann = sit(phone(), table.host).connected()
    ann.page.route("**/pictures", lambda upload: held.append(upload))
    box = ann.page.get_by_label("Add to the story")
    box.fill("Behold.")
    for outcome in ("abort", "continue_"):
        box.evaluate(_PASTE, base64.b64encode(plain()).decode())
        expect(ann.page.get_by_role("progressbar")).to_be_visible()
        ann.control("Say", "#say").dblclick()
        assert table.lines() == []
        getattr(held.pop(), outcome)()
        if outcome == "abort":
            ann.sees("did not arrive", ".story")
            expect(box).to_have_value("Behold.")
    expect(box).to_have_value("")
    assert (table.lines(), bool(table.story()[-1]["picture"])) == (["Behold."], True)


@pytest.mark.parametrize("script", [True, False])
def test_a_line_a_pin_and_a_portrait_take_a_picture_with_or_without_a_script(phone, server, script):
    table = Table(server, "stack", "Bo")
    bo = table.people[1]
    bo.move("pin", kind="place", name="The docks")
    page = sit(phone(java_script_enabled=script), bo)
    page.tap("+", "#say")
    choose(page, "#extras", plain())
    page.tap("Say" if script else "Send the picture", ".story")
    expect(page.page.locator("#entries a.picture")).to_have_count(1)

    page.tap("Bo", ".cast")
    page.tap("Your portrait")
    choose(page, "#characters", plain())
    page.tap("Use this portrait")
    expect(page.page.locator(".chip img")).to_have_count(1)
    page.page.keyboard.press("Escape")

    page.tap("The docks", ".strip")
    page.tap("Add a picture…")
    choose(page, ".board", plain())
    page.tap("Save", "[data-key=picture]")
    expect(page.page.locator(".opened a.picture")).to_have_count(1)
    page.tap("Change the picture…")
    page.tap("Remove the picture")
    page.tap("Yes, remove it")
    expect(page.page.locator(".opened a.picture")).to_have_count(0)
