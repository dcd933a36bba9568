"""A whisper looks like one, and never turns into a line for everyone."""

import pytest
from playwright.sync_api import expect

from facedown.engine.text import MAX_POST
from tests.browser.seated import sit
from tests.support.api import Table


def box(phone):
    return phone.page.locator("#say textarea")


def hearer(phone, name):
    return phone.page.locator(".hearers").get_by_label(name)


def begin_whisper(phone, *names):
    phone.page.locator("#plus").click()
    phone.page.locator("#whisper").click()
    if phone.page.locator("#extras").is_visible():  # with no script
        phone.page.locator("#extras").get_by_role("button", name="Close").click()
    for name in names:
        hearer(phone, name).check()


def send(phone, text=None):
    if text:
        box(phone).fill(text)
    phone.page.locator("#say [name=move]").click()


def whispers(person):
    entries = person.call("GET", "/log").json()["entries"]
    return [(entry["text"], entry["to"]) for entry in entries if entry["to"]]


@pytest.mark.slow
def test_a_whisper_outlasts_a_reload_and_goes_on_until_it_is_ended(phone, server):
    table = Table(server, "stack", "Bo", "Cy")
    ann, bo, _ = table.people
    hers, his = (sit(phone(), person).connected() for person in (ann, bo))
    begin_whisper(hers, "Bo")
    box(hers).fill("The butler lies.")
    hers.page.reload()
    expect(hearer(hers, "Bo")).to_be_checked()
    expect(box(hers)).to_have_accessible_name("Whisper")
    hers.connected().check_for_everyone()
    send(hers)
    expect(box(hers)).to_have_value("")
    send(hers, "So does the cook.")
    expect(his.page.locator(".whisper").last).to_contain_text("So does the cook.")
    his.page.get_by_role("button", name="Reply").last.click()
    his.check_for_everyone()
    send(his, "I knew it.")
    expect(hers.page.locator(".whisper").last).to_contain_text("I knew it.")
    assert [to for _, to in whispers(bo)] == [[bo.seat], [bo.seat], [ann.seat]]

    hers.page.locator("#aloud").click()
    send(hers, "Dinner is served.")
    his.sees("Dinner is served.")
    assert table.lines() == ["Dinner is served."]


@pytest.mark.slow
@pytest.mark.parametrize("scripted", [True, False])
def test_a_whisper_to_someone_who_has_left_is_never_said_aloud(phone, server, scripted):
    table = Table(server, "stack", "Bo", "Cy")
    ann, bo, cy = table.people
    hers = sit(phone(java_script_enabled=scripted), ann)
    begin_whisper(hers, "Bo")
    box(hers).fill("The butler lies.")
    bo.move("leave")
    if scripted:
        hers.reach(table.version)
        hers.page.reload()
    else:
        send(hers)
        hers.sees("Bo has left", "#problem")
    send(hers)
    hers.sees("Choose who may read", "#problem")
    hearer(hers, "Cy").check()
    send(hers)
    expect(hers.page.locator(".whisper").last).to_contain_text("The butler lies.")
    assert (whispers(cy), table.lines()) == ([("The butler lies.", [cy.seat])], [])


def test_a_note_to_oneself_does_not_pass_to_a_newcomer(phone, server):
    table = Table(server, "stack")
    hers = sit(phone(), table.host).connected()
    begin_whisper(hers, "Myself")
    box(hers).fill("The butler did it.")
    table.join("Bo")
    hers.reach(table.version)
    send(hers)
    hers.sees("Note to self", ".whisper")


@pytest.mark.slow
def test_a_refused_correction_comes_back_as_a_whisper_and_stays_one(phone, server):
    table = Table(server, "stack", "Bo")
    ann, bo = table.people
    line = ann.move("say", text="Psst.", to=[bo.seat])["version"]
    hers = sit(phone(), ann)
    hers.page.goto(f"/t/{table.code}/lines/{line}")
    hers.page.get_by_label("Your words").fill("s" * (MAX_POST + 1))
    hers.page.get_by_role("button", name="Save the correction").click()
    hers.connected().page.goto(f"/t/{table.code}")
    expect(box(hers)).to_have_value("s" * (MAX_POST + 1))
    expect(hearer(hers, "Bo")).to_be_checked()


@pytest.mark.slow
def test_a_whisper_that_had_no_answer_is_sent_again_as_a_whisper(phone, server):
    table = Table(server, "stack", "Bo")
    ann, bo = table.people
    hers = phone()
    hers.page.route_web_socket("**/live*", lambda socket: None)
    hers.page.route("**/t/*", lambda r: r.abort() if r.request.method == "POST" else r.fallback())
    begin_whisper(sit(hers, ann), "Bo")
    send(hers, "Psst.")
    again = hers.context.new_page()
    hers.page.close()
    again.goto(f"/t/{table.code}")
    expect(again.locator(".whisper")).to_contain_text("Psst.")
    assert (whispers(bo), table.lines()) == ([("Psst.", [bo.seat])], [])


@pytest.mark.slow
def test_table_talk_lasts_for_one_line(phone, server):
    table = Table(server, "stack", "Bo")
    hers = sit(phone(), table.host).connected()
    hers.page.locator("#plus").click()
    hers.page.locator("#aside").click()
    send(hers, "Back in five.")
    hers.sees("Back in five.", ".aside")
    expect(box(hers)).to_have_value("")
    send(hers, "Night falls.")
    expect(hers.page.locator(".entry:not(.aside)").last).to_contain_text("Night falls.")


@pytest.mark.slow
@pytest.mark.parametrize("size", [(390, 844), (320, 568)])
def test_the_refusal_of_a_long_whisper_can_be_read(phone, server, size):
    anns = phone(viewport={"width": size[0], "height": size[1]})
    begin_whisper(sit(anns, Table(server, "stack", "Bo").host).connected())
    send(anns, "The silver is under the chapel, and the sheriff knows it.")
    anns.sees("Choose who may read", "#problem")
    expect(anns.page.locator("#problem")).to_be_in_viewport(ratio=1)


@pytest.mark.slow
def test_someone_alone_whispers_to_themselves_without_choosing(phone, server):
    anns = sit(phone(), Table(server, "stack").host).connected()
    begin_whisper(anns)
    send(anns, "The silver is under the chapel.")
    anns.sees("Note to self", "#entries")
