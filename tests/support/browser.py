"""Phones for tests: a browser context each, under a made-up host name, as on a home network."""

import re
import shutil
from contextlib import contextmanager

import pytest
from axe_playwright_python.base import AXE_SCRIPT, AxeResults
from playwright.sync_api import expect, sync_playwright

from tests.support.api import http
from tests.support.server import PATIENCE

expect.set_options(timeout=PATIENCE * 1000)

HOST = "facedown.test"
"""Not localhost, which browsers treat as secure and give APIs that a home network lacks."""
ONE_QUICKLY = [
    "stack",
    *(pytest.param(game, marks=pytest.mark.slow) for game in ("adventure", "destiny")),
]
"""The games, for a long check of what they share."""
PHONE = {"width": 390, "height": 740}

_BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
"""The first opens a page several times faster than the others."""

_SMALL_TARGETS = """() =>
  [...document.querySelectorAll("a, button, summary, input, select, textarea")]
  .filter((control) => control.checkVisibility() && !control.closest(".prose :is(p, li), .typed"))
  .map((control) => [control, (control.closest("label") ?? control).getBoundingClientRect()])
  .filter(([, box]) => Math.min(box.width, box.height) < 43.5)
  .map(([control]) => control.outerHTML.slice(0, 120))"""

_CAUGHT_UP = """(version) => {
  const table = document.querySelector("#table[data-connected]");
  return !table || table.dataset.version >= version;
}"""

_WIDE_FONTS = """addEventListener("DOMContentLoaded", () => {
  const widen = ({ style, cssRules = [] }) => {
    if (style?.fontFamily?.includes("system-ui")) style.fontFamily = '"DejaVu Sans", Verdana';
    if (style?.getPropertyValue("--serif")) style.setProperty("--serif", '"DejaVu Serif", Georgia');
    [...cssRules].forEach(widen);
  };
  [...document.styleSheets].forEach(widen);
})"""
"""The widest that people's systems commonly have. What fits in these fits in any."""

_AXE = """async (only) => {
  const { violations } = await axe.run({ resultTypes: ["violations"], ...only });
  return { violations };
}"""
_OF_COLOUR = {"runOnly": ["color-contrast", "link-in-text-block"]}
"""A theme changes only colours, so axe's other rules would say the same again."""

_CLIPPED = """() => [...document.querySelectorAll(".chart")]
  .filter((chart) => chart.scrollWidth > chart.clientWidth).map((chart) => chart.innerText)"""

_NO_SETTLING = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(":root { --settling: 0s !important }");
  document.adoptedStyleSheets = [sheet];
}"""


@contextmanager
def chromium():
    found = next(filter(None, map(shutil.which, _BROWSERS)), None)
    with sync_playwright() as playwright:
        flags = ["--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
        browser = playwright.chromium.launch(executable_path=found, args=flags)
        yield browser
        browser.close()


class Phone:
    """One person's browser. `taps` counts what they have tapped.

    Tests never tap by mistake, so new controls take taps at once unless `settling` is asked for.
    """

    _last_to_tap = None

    def __init__(self, browser, server, settling=False, wide_fonts=True, **options):
        defaults = {"viewport": PHONE, "color_scheme": "dark", "reduced_motion": "reduce"}
        self.context = browser.new_context(
            base_url=f"http://{HOST}:{server.port}", **defaults | options
        )
        self.context.set_default_timeout(PATIENCE * 1000)
        if wide_fonts:
            self.context.add_init_script(_WIDE_FONTS)
        if not settling:
            self.context.add_init_script(_NO_SETTLING)
        self.server = server
        self.page = self.context.new_page()
        self.taps = 0
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._note_policy_breach)

    def _note_policy_breach(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    @property
    def code(self):
        return re.search(r"/t/([\w-]+)", self.page.url)[1]

    @property
    def version(self):
        return int(self.page.locator("#table").get_attribute("data-version"))

    def control(self, name, within="body"):
        """The first visible button, link, summary or label with this text (or pattern)."""
        controls = self.page.locator(within).locator("button, a, summary, label")
        return controls.filter(has_text=name).filter(visible=True).first

    def tap(self, control, within="body"):
        """Tap a locator, or a control by its text. Waits for the answer to any move."""
        if Phone._last_to_tap is not self:
            self._see_what_others_did()
        Phone._last_to_tap = self
        self.taps += 1
        named = isinstance(control, str | re.Pattern)
        (self.control(control, within) if named else control).click()
        expect(self.page.locator("[aria-busy]")).to_have_count(0)
        self.page.wait_for_load_state()  # A new page is there before its scripts are.

    def _see_what_others_did(self):
        """A tap on a page that has yet to show the last move would be a stale one."""
        if "/t/" in self.page.url:
            table = http().get(f"{self.server.url}/api/tables/{self.code}")
            if table.is_success:
                self.page.wait_for_function(_CAUGHT_UP, arg=table.json()["version"])

    def menu(self, *controls):
        self.tap("Menu")
        for control in controls:
            self.tap(control, "#menu")

    def open_table(self, game, name):
        """From the home page, by the game's title."""
        self.page.goto("/")
        self.page.get_by_label("Your name").fill(name)
        self.tap(game, ".games")
        self.tap("Open the table")
        return self.connected()

    def play_alone(self, game):
        self.page.goto("/")
        self.tap(self.page.get_by_role("button", name=f"Play {game} now, alone"))
        return self.connected()

    def join(self, code, name):
        self.page.goto(f"/t/{code}")
        self.page.get_by_label("Your name").fill(name)
        self.tap("Join as")
        return self.connected()

    def connected(self):
        self.page.locator("#table[data-connected]").wait_for()
        return self

    def say(self, text):
        self.page.get_by_label("Add to the story").fill(text)
        self.tap("Say", "#say")

    def sees(self, text, within="body"):
        expect(self.page.locator(within)).to_contain_text(text)

    def catch_up_with(self, other):
        self.reach(other.version)

    def reach(self, version):
        self.page.wait_for_function(
            "(version) => document.getElementById('table').dataset.version >= version", arg=version
        )

    def check_for_everyone(self):
        """axe in both themes, 44 px targets, and nothing wider than a 320 px screen."""
        size = self.page.viewport_size
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(f"() => {{ {AXE_SCRIPT}\n}}")
        for scheme, rules in {"light": {}, "dark": _OF_COLOUR}.items():
            self.page.emulate_media(color_scheme=scheme)
            found = AxeResults(self.page.evaluate(_AXE, rules))
            assert found.violations_count == 0, found.generate_report()
        self.page.set_viewport_size({"width": 320, "height": 568})
        assert self.page.evaluate(_SMALL_TARGETS) == []
        assert self.page.evaluate("document.documentElement.scrollWidth") <= 320
        assert self.page.evaluate(_CLIPPED) == []
        self.page.set_viewport_size(size)
