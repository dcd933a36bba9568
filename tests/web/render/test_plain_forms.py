"""With no script, a form is safe to send twice, and a refused one loses no words."""

from html.parser import HTMLParser

import pytest

from facedown.engine.text import MAX_POST
from facedown.web.pages.forms import read_form
from tests.support.api import Table


class Page(HTMLParser):
    """The forms of a page, as a browser would send them."""

    def __init__(self, response):
        super().__init__()
        self.forms, self._folds, self._box = [], [], None
        self.feed(response.text)

    def handle_starttag(self, tag, attributes):
        has = dict(attributes)
        if tag == "details":
            self._folds.append("open" in has)
        elif tag == "form":
            self.forms.append({"fields": {}, "buttons": [], "shown": all(self._folds)})
        elif tag == "button" and has.get("name") == "move":
            self.forms[-1]["buttons"].append(has["value"])
        elif tag == "textarea":
            self._box = has["name"]
            self.forms[-1]["fields"][self._box] = [""]
        elif tag == "input" and (has.get("type") not in ("radio", "checkbox") or "checked" in has):
            self.forms[-1]["fields"].setdefault(has["name"], []).append(has.get("value", ""))

    def handle_data(self, data):
        if self._box:
            self.forms[-1]["fields"][self._box] = [data.removeprefix("\n")]

    def handle_endtag(self, tag):
        self._box = None
        if tag == "details":
            self._folds.pop()

    def form(self, type):
        return next(form for form in self.forms if f"type={type}" in "".join(form["buttons"]))

    def filled(self, type, **typed):
        form = self.form(type)
        button = next(button for button in form["buttons"] if f"type={type}" in button)
        return form["fields"] | {"move": button} | typed


def test_a_form_sent_twice_counts_once_and_the_next_page_may_send_it_again(server):
    table = Table(server)
    ann, page = table.host, Page(table.host.page())
    for fields in (page.filled("add_stand_in"), page.filled("say", text="Hm.")):
        assert [ann.post(**fields).status_code for _ in range(2)] == [303, 303]
    assert (len(table.seats()), table.lines()) == (2, ["Hm."])
    ann.post(**page.filled("say", text="Back, and another."))
    ann.post(**Page(ann.page()).filled("say", text="Hm."))
    assert table.lines() == ["Hm.", "Back, and another.", "Hm."]


def test_a_refused_form_comes_back_open_and_as_it_was_filled(server):
    bo = Table(server, "stack", "Bo").people[1]
    bo.move(**bo.offer("place"))
    words = '\n</textarea>"\\1' + "a" * MAX_POST
    refused = Page(bo.post(**Page(bo.page()).filled("propose", text=words, stat="charm")))
    form = refused.form("propose")
    assert (form["fields"]["text"], form["fields"]["stat"]) == ([words], ["charm"])
    assert form["shown"]
    assert refused.form("say")["fields"]["text"] == [""]


def test_a_stale_form_comes_back_filled_and_ready_for_the_new_question(server):
    ann = Table(server).host
    stale = Page(ann.page()).filled("set_premise", title='"Noon" <b>', genre="Western")
    ann.move("set_premise", title="Dusk")
    assert ann.post(**Page(ann.post(**stale)).filled("set_premise")).status_code == 303
    assert ann.view["title"] == '"Noon" <b>'


def test_the_words_of_a_form_that_is_gone_come_back_in_the_say_box(server):
    ann, bo = Table(server, "adventure", "Bo").people
    late = Page(bo.page()).filled("begin", origin="Hull", destination="Lima")
    ann.move("end")
    assert Page(bo.post(**late)).form("say")["fields"]["text"] == ["Hull\nLima"]


@pytest.mark.parametrize(("marks", "title"), [([], "Old"), ([("form.prefilled", "title")], "")])
def test_a_blank_field_keeps_the_buttons_value_unless_it_was_emptied(marks, title):
    fields = [("move", "type=set_title&title=Old"), ("title", ""), *marks]
    assert read_form(fields) == {"type": "set_title", "title": title}


def test_emptying_a_title_and_saving_clears_it(server):
    ann = Table(server, "destiny").host
    ann.move("set_title", title="Old")
    ann.post(**Page(ann.page()).filled("set_title", title=""))
    assert ann.view["title"] == ""
