"""`facedown`, with all of a move's chance following from its place in its table's log.

So a test meets the same cards, pack and ideas in every run, whatever other tables are doing.
"""

import random
from unittest.mock import patch

from facedown.cli import main
from facedown.tables.rules.draft import Draft

_begin = Draft.__init__


def _begin_seeded(draft, history, *rest, **more):
    random.seed(history.version)
    _begin(draft, history, *rest, **more)


if __name__ == "__main__":
    with (
        patch.object(Draft, "__init__", _begin_seeded),
        patch("random.SystemRandom", lambda: random),
    ):
        main()
