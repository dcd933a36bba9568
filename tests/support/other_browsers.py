"""WebKit and Firefox at a phone's size, driven by Selenium. Only tests/outside uses them."""

import os
import re
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput

from tests.support.api import http
from tests.support.server import PATIENCE, eventually

PHONE = (390, 844)

# Selenium is given its drivers, so it has nothing to fetch and nobody to tell.
os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")

_FIREFOX_PREFERENCES = {
    # It can look up no name and opens no connection of its own, so it reaches only our server.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "browser.region.update.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "services.settings.server": "data:,",
    # As on a phone: a Back cache, and scrollbars that take no room.
    "browser.sessionhistory.max_total_viewers": 3,
    "widget.gtk.overlay-scrollbars.enabled": True,
    "ui.useOverlayScrollbars": 1,
}

_FIND = """const [pattern, within] = arguments;
return [...document.querySelectorAll(`${within} :is(a, button, summary, label)`)].find((control) =>
  control.checkVisibility() && new RegExp(pattern).test(
    control.getAttribute("aria-label") ?? control.textContent.replace(/\\s+/g, " ").trim()))"""

_AIM = """const [control] = arguments;
control.scrollIntoView({ block: "nearest", inline: "nearest" });
const { x, y, width, height } = control.getBoundingClientRect();
const at = [Math.round(x + width / 2), Math.round(y + height / 2)];
const ready = !control.hasAttribute("data-settling")
  && document.documentElement.hasAttribute("data-scripted");
return ready && control.contains(document.elementFromPoint(...at)) && at"""

_WATCH = """if (!window.errors) {
  const note = (error) => errors.push(String(error));
  window.errors = [];
  addEventListener("error", ({ message }) => note(message));
  addEventListener("unhandledrejection", ({ reason }) => note(reason));
  addEventListener("securitypolicyviolation", ({ violatedDirective }) => note(violatedDirective));
}
return errors.splice(0)"""


def _program(name):
    return shutil.which(name) or pytest.skip(f"{name} is not on the PATH")


@contextmanager
def firefox(folder, preferences=()):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or _program("firefox")
    options.add_argument("-headless")
    options.enable_bidi = True  # Its window will not be as narrow as a phone, but its page will.
    for name, value in (_FIREFOX_PREFERENCES | dict(preferences)).items():
        options.set_preference(name, value)
    service = webdriver.FirefoxService(_program("geckodriver"), env=_environment(folder))
    with webdriver.Firefox(options, service) as driver:

        def resize(width, height):
            size = {"width": width, "height": height}
            driver.browsing_context.set_viewport(driver.current_window_handle, size)

        yield Browser(driver, resize)


@contextmanager
def webkit(folder, without=()):
    """`without` names features to turn off, as `MiniBrowser --features=help` lists them."""
    program = _program("WebKitWebDriver")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    options.add_argument("--enable-page-cache=true")
    if without:
        options.add_argument("--features=" + ",".join(f"-{feature}" for feature in without))
    # Its toolbar would keep the window wider than a phone.
    (styles := Path(folder, ".config/gtk-3.0")).mkdir(parents=True)
    (styles / "gtk.css").write_text("* { min-width: 0; margin: 0; padding: 0; border-width: 0 }")
    with _display() as display:
        settings = {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        service = webdriver.WebKitGTKService(program, env=_environment(folder) | settings)
        with webdriver.WebKitGTK(options, service) as driver:

            def resize(width, height):
                frame = driver.execute_script("return outerHeight - innerHeight")
                driver.set_window_rect(0, 0, width, height + frame)

            yield Browser(driver, resize)


def _environment(folder):
    """A home of its own, and none of this machine's proxies or desktop services."""
    quiet = {"NO_AT_BRIDGE": "1", "GSETTINGS_BACKEND": "memory", "GIO_USE_VFS": "local"}
    return {"PATH": os.environ["PATH"], "HOME": str(folder), "LANG": "C.UTF-8", **quiet}


@contextmanager
def _display():
    command = [_program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()


class Browser:
    """One window. Its taps land on a point of the screen, once the control there is ready."""

    def __init__(self, driver, resize):
        self.driver, self._resize = driver, resize
        self.run = driver.execute_script
        driver.set_page_load_timeout(PATIENCE)
        self.resize(*PHONE)

    def until(self, script, *arguments):
        try:
            return eventually(lambda: self.run(script, *arguments))
        except AssertionError as error:
            error.add_note(f"{self.driver.current_url} shows: {self.text()}")
            raise

    def resize(self, width, height):
        self._resize(width, height)
        self.until(f"return innerWidth === {width} && innerHeight === {height}")

    def errors(self):
        """What the page has thrown since this was last asked of it."""
        return self.run(_WATCH)

    def sit(self, person):
        """Open their personal link, as the only seat on this device."""
        self.driver.get(person.table.server.url)
        self.driver.delete_all_cookies()
        self.driver.get(f"{person.table.link}/claim#{person.token}")
        self.tap("Take my seat")
        self.catch_up()

    def catch_up(self):
        """Wait until the table's page shows the latest move."""
        link = self.until(
            "return document.querySelector('#table[data-connected]') && location.href"
        )
        api = re.sub(r"/t/([\w-]+).*", r"/api/tables/\1", link)
        version = http().get(api).json()["version"]
        self.until(f"return document.getElementById('table')?.dataset.version >= {version}")
        assert self.errors() == []

    def find(self, selector):
        return self.until("return document.querySelector(arguments[0])", selector)

    def shows(self, pattern, within="body"):
        """The first visible control whose words match, if there is one now."""
        return self.run(_FIND, pattern, within)

    def text(self, within="body"):
        return self.run("return document.querySelector(arguments[0])?.innerText", within) or ""

    def sees(self, text, within="body"):
        eventually(lambda: text in self.text(within))

    def aim(self, control, within="body"):
        if isinstance(control, str):
            control = self.until(_FIND, control, within)
        return self.until(_AIM, control)

    def press(self, *points):
        """Tap each without looking, a fifth of a second apart."""
        kind = "touch" if self.driver.name == "firefox" else "mouse"  # WebKitGTK has no touch.
        finger = PointerInput(kind, "finger")
        actions = ActionBuilder(self.driver, finger, duration=0)
        for number, point in enumerate(points):
            actions.pointer_action.pause(0.2 * bool(number)).move_to_location(*point)
            actions.pointer_action.pointer_down().pointer_up()
        actions.perform()

    def tap(self, control, within="body"):
        """Tap an element, or a control by its words. Waits for the answer to any move."""
        self.press(self.aim(control, within))
        self.until("return !document.querySelector('[aria-busy]')")

    def photograph(self, name):
        """For a person to look at, if SCREENSHOTS names a folder."""
        if folder := os.environ.get("SCREENSHOTS"):
            self.until("return !document.querySelector('[data-settling]')")
            self.driver.save_screenshot(Path(folder, f"{self.driver.name}-{name}.png"))

    def type(self, selector, words):
        self.find(selector).send_keys(words)

    def value(self, selector):
        return self.find(selector).get_property("value")
