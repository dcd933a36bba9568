"""Markdown as two independent implementations read it: GitHub's own, and a strict CommonMark."""

from html.parser import HTMLParser

from cmarkgfm import Options, github_flavored_markdown_to_html
from markdown_it import MarkdownIt

_AS_ON_GITHUB = Options.CMARK_OPT_UNSAFE | Options.CMARK_OPT_FOOTNOTES

READERS = (
    lambda markdown: github_flavored_markdown_to_html(markdown, _AS_ON_GITHUB),
    MarkdownIt("commonmark").render,
)


class Read(HTMLParser):
    """Its text, its tags, and each visible character with its emphasis and its link."""

    def __init__(self, html):
        super().__init__()
        self.text, self.tags, self.letters = "", set(), []
        self._open, self._link = [], ""
        self.feed(str(html))
        self.close()

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self._open.append(tag)
        self._link = dict(attributes).get("href", self._link)

    def handle_endtag(self, tag):
        self._open.remove(tag)
        self._link = "" if tag == "a" else self._link

    def handle_data(self, data):
        self.text += data
        style = "em" in self._open, "strong" in self._open, self._link
        self.letters += [(letter, *style) for letter in data if not letter.isspace()]
