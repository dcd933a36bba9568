"""Searching the story from a phone."""

import pytest
from playwright.sync_api import expect

from tests.support.api import Table


@pytest.mark.slow
@pytest.mark.parametrize("scripts", [True, False])
def test_a_search_leads_to_the_place_in_the_story_and_back(phone, server, scripts):
    table = Table(server)
    for text in (*["Before."] * 30, "The *Café* is shut.", *["After."] * 100):
        table.host.say(text)
    reader = phone(java_script_enabled=scripts)
    reader.page.goto(f"/t/{table.code}?watch")
    reader.page.get_by_role("button", name="Menu").click()
    reader.page.get_by_role("link", name="Search the story").click()
    reader.page.get_by_role("searchbox").fill("cafe")
    reader.page.get_by_role("searchbox").press("Enter")
    expect(reader.page.locator("em mark")).to_have_text("Café")
    if scripts:
        reader.check_for_everyone()
    reader.page.get_by_role("link", name="Show in the story").click()
    expect(reader.page.locator(".entry:target")).to_contain_text("The Café is shut.")
    expect(reader.page.locator(".entry:target")).to_be_in_viewport()
    reader.page.go_back()
    expect(reader.page.get_by_role("searchbox")).to_have_value("cafe")
