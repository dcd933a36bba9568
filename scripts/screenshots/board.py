"""Filling a scene's board, by the taps that a person would use."""


def pin(phone, kind, name, note="", ticks=0):
    phone.tap(phone.page.locator("#plus"))
    phone.page.get_by_label("Pin a name").fill(name)
    phone.tap(kind, "#extras .kinds")
    for _ in range(ticks):
        phone.tap(phone.page.locator(".strip").get_by_label(f"Tick “{name}”"))
    if note:
        phone.tap(name, ".strip")
        phone.tap("Add a note", "#board")
        phone.page.locator("#board").get_by_label("Note", exact=True).fill(note)
        phone.tap("Save", "#board")
        phone.tap("Close", "#board")
