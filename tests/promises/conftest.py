import pytest

from tests.promises.first_games import referee_in_python
from tests.support import command
from tests.support.server import Server


class ThisTree:
    """What the promises ask of a release. tests/outside hands them the first one instead."""

    server = Server
    output = staticmethod(command.output)
    referee = staticmethod(referee_in_python)


@pytest.fixture
def release():
    return ThisTree
