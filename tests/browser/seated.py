"""One seat in a browser, at a table whose other people are played through the API."""

from tests.support.browser import HOST


def sit(phone, person):
    """Open the table's page as this person."""
    table = person.table
    cookie = {"name": f"facedown-{table.code}", "value": person.token, "domain": HOST, "path": "/"}
    phone.context.clear_cookies()  # or it would hold the last seat too, and show the cover
    phone.context.add_cookies([cookie])
    phone.page.goto(f"/t/{table.code}")
    return phone


def take(person, type, **fields):
    """Make an offered move, with these changes."""
    return person.move(**person.offer(type) | fields)
