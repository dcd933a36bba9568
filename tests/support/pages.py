"""A browser with no script: it keeps cookies, follows redirects and sends a page's own forms."""

import re
from html import unescape

import httpx

from tests.support.server import PATIENCE


class Browser:
    def __init__(self, origin, address=None, cookies=None, verify=False):
        headers = {"Accept": "text/html", "Origin": origin, "Connection": "close"}
        self.client = httpx.Client(
            base_url=origin,
            headers=headers | ({"X-Forwarded-For": address} if address else {}),
            cookies=cookies,
            verify=verify,
            follow_redirects=True,
            trust_env=False,
            timeout=PATIENCE,
        )
        self.page = None

    @property
    def text(self):
        return " ".join(unescape(re.sub(r"<[^>]*>", "", self.page.text)).split())

    @property
    def seat(self):
        """Whose hand the page shows, if it is a table's."""
        return (found := re.search(r'data-seat="(\w*)"', self.page.text)) and found[1]

    @property
    def cookies(self):
        return "; ".join(f"{each.name}={each.value}" for each in self.client.cookies.jar)

    @property
    def link(self):
        return unescape(re.search(r'class="link"[^>]*>([^<]+)', self.page.text)[1])

    def go(self, url, **query):
        self.page = self.client.get(url, params=query or None)
        return self

    def reload(self):
        return self.go(self.page.url)

    def form(self, action, **fields):
        """The page's form whose action ends so, to be sent as often as one likes."""
        found = rf'<form method="post" action="([^"?]*{action}(?:\?[^"]*)?)".*?</form>'
        form = re.search(found, self.page.text, re.DOTALL)
        stamp = re.search(r'name="form.stamp" value="([^"]+)"', form[0])[1]
        return self.page.url.join(unescape(form[1])), {"form.stamp": stamp, **fields}

    def send(self, form):
        self.page = self.client.post(form[0], data=form[1])
        return self

    def submit(self, action, **fields):
        return self.send(self.form(action, **fields))

    def send_and_hear_nothing(self, form):
        before = httpx.Cookies(self.client.cookies)
        self.client.post(form[0], data=form[1], follow_redirects=False)
        self.client.cookies = before

    def sit_as(self, person):
        return self.go(f"{person.table.link}/claim").submit("/claim", token=person.token)
