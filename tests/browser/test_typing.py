"""Writing the story while the table moves."""

import pytest
from playwright.sync_api import expect

from facedown.engine.text import MAX_POST
from tests.support.server import eventually

ODD = ["O'Neill", "さくら", "نور", "🦊", "<b>x</b>", "[a](b)", "=1+1", "W" * 40]


def box(person):
    return person.page.get_by_label("Add to the story")


def post(person, server, texts):
    """Many lines at once, through the API, as that person."""
    link = person.page.evaluate("async () => (await fetch(`${location.pathname}/link`)).text()")
    token = link.partition("/claim#")[2][:24]
    for text in texts:
        response = person.context.request.post(
            f"{server.url}/api/tables/{person.code}/moves",
            data={"type": "say", "text": text},
            headers={"authorization": f"Bearer {token}"},
        )
        assert response.ok


@pytest.mark.slow
def test_updates_and_a_reconnect_disturb_nothing_that_is_half_done(phone, server):
    host, sockets = phone().open_table("STACK", "Ada"), []
    bo = phone(viewport={"width": 600, "height": 900})  # room for the folds beside a choice
    bo.page.route_web_socket("**/live", lambda s: sockets.append((s, s.connect_to_server())))
    post(host, server, (f"Old line {n}" for n in range(20)))
    bo.join(host.code, "Bo")
    choice = bo.page.locator("#hand input[type=radio]").last
    choice.check()
    panel = bo.page.locator("#hand details").first
    panel.locator("summary").first.click()
    field = panel.locator("input:not([type=hidden])").first
    field.fill("Half a name")
    box(bo).fill("Half a paragraph, and")
    box(bo).evaluate("""(box) => {
        box.setSelectionRange(2, 9);
        box.onblur = () => { window.blurred = true; };
        document.getElementById("scroll").scrollTop = -200;
    }""")
    reading = bo.page.locator("#e12")
    place = reading.bounding_box()["y"] - bo.page.locator("#scroll").bounding_box()["y"]

    post(host, server, (f"New line {n}" for n in range(10)))
    for end in sockets[0]:
        end.close()
    phone().join(host.code, "Cy")
    post(host, server, (f"New line {n}" for n in range(10, 20)))
    bo.sees("New line 19")
    eventually(lambda: bo.version and len(sockets) > 1)  # Routes run only during a call to a page.
    post(host, server, ["After the reconnect"])
    bo.sees("After the reconnect")

    expect(box(bo)).to_be_focused()
    expect(box(bo)).to_have_value("Half a paragraph, and")
    assert box(bo).evaluate("b => [b.selectionStart, b.selectionEnd, window.blurred]") == [
        2,
        9,
        None,
    ]
    expect(choice).to_be_checked()
    expect(field).to_have_value("Half a name")
    expect(field).to_be_visible()
    now = reading.bounding_box()["y"] - bo.page.locator("#scroll").bounding_box()["y"]
    assert now == pytest.approx(place, abs=8)
    bo.page.reload()
    expect(box(bo)).to_have_value("Half a paragraph, and")


def test_words_in_a_form_that_the_game_takes_away_move_to_the_say_box(phone):
    host = phone().open_table("Adventure", "Ada")
    bo = phone().join(host.code, "Bo")
    bo.page.locator("#hand input:not([type])").first.fill("A shed in Hull")
    host.menu("End the game", "End it here")
    expect(box(bo)).to_have_value("A shed in Hull")


def test_the_enter_that_confirms_a_japanese_word_sends_nothing(phone):
    host = phone().open_table("STACK", "Ada")
    box(host).fill("さくら")
    box(host).dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    box(host).dispatch_event("keydown", {"key": "Enter", "keyCode": 229})
    box(host).press_sequentially("!")
    box(host).press("Shift+Enter")
    box(host).press_sequentially("Second line")
    box(host).press("Enter")
    expect(box(host)).to_have_value("")
    assert host.page.locator("#entries .typed").all_inner_texts() == ["さくら!\nSecond line"]


@pytest.mark.parametrize("length", [MAX_POST + 1, 100_000])
def test_a_post_that_is_too_long_is_refused_with_the_limit_and_stays_in_the_box(phone, length):
    host = phone().open_table("STACK", "Ada")
    host.say("a" * length)
    host.sees(f"{MAX_POST:,} characters", "#problem")
    expect(box(host)).to_have_value("a" * length)


@pytest.mark.slow
def test_odd_names_are_shown_and_exported_as_typed_and_fit_320_px(phone, server, tmp_path):
    host = phone().open_table("STACK", "Ada")
    for name in ODD:
        seats = f"{server.url}/api/tables/{host.code}/seats"
        assert host.context.request.post(seats, data={"name": name}).ok
    post(host, server, ODD)
    expect(host.page.locator(".chip bdi")).to_have_text(["Ada", *ODD])
    expect(host.page.locator("#entries .typed")).to_have_text(ODD)
    host.check_for_everyone()
    with host.page.expect_download() as download:
        host.menu("Download the story", "As a web page")
    download.value.save_as(tmp_path / "story.html")
    host.page.goto((tmp_path / "story.html").as_uri())
    expect(host.page.locator(".typed")).to_have_text(ODD)
    assert host.page.evaluate("performance.getEntriesByType('resource').length") == 0
    host.check_for_everyone()


def test_a_name_that_is_too_like_another_is_refused_and_stays_in_the_box(phone):
    code, twin = phone().open_table("STACK", "Sam").code, phone()
    twin.page.goto(f"/t/{code}")
    twin.page.get_by_label("Your name").fill("SAM ")
    twin.tap("Join as")
    twin.sees("Someone here is already called")
    expect(twin.page.get_by_label("Your name")).to_have_value("SAM ")


@pytest.mark.slow
def test_paging_back_while_others_post_shows_each_entry_once(phone, server):
    host = phone().open_table("STACK", "Ada")
    lines = [f"Line {n}" for n in range(172)]
    post(host, server, lines[:170])
    reader = phone()
    reader.page.goto(f"/t/{host.code}?watch")
    for line, oldest in zip(lines[170:], ("#e41", "#e0"), strict=True):
        post(host, server, [line])
        reader.connected().tap("Earlier")
        reader.page.locator(oldest).wait_for()
    expect(reader.page.locator("#entries .typed")).to_have_text(lines)
    expect(reader.page.locator("#earlier")).to_be_hidden()


@pytest.mark.slow
def test_a_writer_corrects_a_line_and_the_host_hides_it(phone):
    host = phone().open_table("STACK", "Ada")
    bo = phone().join(host.code, "Bo")
    host.say("Not yours to change.")
    bo.say("I draw my sord.")
    expect(bo.page.locator(".edit")).to_have_count(1)
    bo.tap(bo.page.locator(".edit"))
    bo.page.get_by_label("Your words").fill("I draw my sword.")
    bo.tap("Save the correction")
    host.sees("I draw my sword. (corrected)")
    bo.connected()
    host.tap(host.page.get_by_label("Change this line by Bo"))
    host.tap("Remove this line")
    host.tap("Yes, remove it")
    expect(bo.page.locator("#entries")).not_to_contain_text("I draw")
    assert "I draw" not in bo.page.content()


@pytest.mark.slow
def test_coming_back_shows_what_happened_since_you_left(phone, server):
    host = phone().open_table("STACK", "Ada")
    bo = phone().join(host.code, "Bo")
    table = bo.page.url
    bo.page.goto("/")
    post(host, server, (f"Missed {n}" for n in range(45)))
    bo.page.goto(table)
    expect(bo.page.locator(".since .typed")).to_have_text("Missed 0")
    expect(bo.page.locator(".since")).to_be_in_viewport()


@pytest.mark.slow
def test_anyone_can_pause_and_no_page_shows_who(phone):
    host = phone().open_table("STACK", "Ada")
    bo = phone().join(host.code, "Bo")
    bo.tap("Pause")
    host.sees("Someone has paused the game", ".stage")
    assert "Bo" not in host.page.locator(".entry").last.inner_html()
    host.check_for_everyone()
    host.tap("Go on with the game")
    bo.sees("The game goes on")


@pytest.mark.slow
def test_what_is_half_written_in_a_move_outlasts_a_pause(phone):
    host = phone().open_table("Adventure", "Ada")
    bo = phone().join(host.code, "Bo")
    field = bo.page.locator("#hand input:not([type])").first
    field.fill("A shed in Hull")
    host.tap("Pause")
    bo.sees("Go on with the game", "#hand")
    expect(field).to_have_count(0)
    host.tap("Go on with the game")
    expect(field).to_have_value("A shed in Hull")
    expect(box(bo)).to_have_value("")
    bo.tap("Set out")
    host.sees("A shed in Hull", "#entries")


@pytest.mark.slow
def test_earlier_lines_follow_a_new_name_and_a_new_narrator_without_a_reload(phone):
    host = phone().open_table("STACK", "Ada")
    bo = phone().join(host.code, "Bo")
    host.say("Once upon a time.")
    bo.menu("Your seat and role")
    bo.page.get_by_label("Your name").fill("Zed")
    bo.tap("Rename")
    host.sees("Zed joins as a player", "#entries")
    link = bo.page.get_by_label("Change this line by Ada")
    expect(link).to_have_count(0)
    host.menu("Your seat and role", "Swap roles with someone", "Swap roles with Zed")
    expect(link).to_have_count(1)
