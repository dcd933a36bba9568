"""Runs a `facedown` command in this process, which is much quicker than starting another."""

import re

from typer.testing import CliRunner

from facedown.cli import app
from tests.support.party import Party


def run(*arguments, **how):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False, **how)


def output(*arguments, **how):
    result = run(*arguments, **how)
    assert result.exit_code == 0, result.output
    return result.stdout_bytes.decode()


def refusal(*arguments, **how):
    """The one line with which it gives up."""
    result = run(*arguments, **how)
    assert result.exit_code == 1, result.output
    (sentence,) = result.stderr.splitlines()
    return sentence


def load(file, server, game="stack"):
    """Load a saved table beside this server, and give everyone the link printed for them."""
    said = output("load", file, "--database", server.database, "--public-url", server.url)
    links = re.findall(rf"^{server.url}/t/(\S+)/claim#(\S+)  (.+)$", said, re.MULTILINE)
    return Party(server, links[0][0], {name: token for _, token, name in links}, game)
