"""One trial call, for `facedown narrator check`."""

import time
from contextlib import suppress

from facedown.engine.improv.cue import Cue
from facedown.settings import Settings
from facedown.voice.failures import Unusable
from facedown.voice.model import LOADING
from facedown.voice.prompt import Brief, prompt_for
from facedown.voice.service import Service

_SAMPLE = Brief(
    speaker="Narrator",
    narrates=True,
    premise=["The Drowned Bell", "Find the bell before the tide turns."],
    characters=["Mara: a ferry pilot"],
    story=["Mara: I force the hatch with my boathook."],
    cue=Cue(moment="result", who="Mara", attempt="I force the hatch.", outcome="yes_but"),
    plain="The hatch gives, but the boathook snaps, and the noise carries across the harbour.",
)
_TRIES = 3


async def check(settings: Settings) -> tuple[str, float]:
    """What the model wrote and the seconds that it took, or else a `Failure`."""
    service, wait = Service(settings), settings.narrator_wait

    async def timed(patience: float) -> tuple[str, float]:
        began = time.monotonic()
        return await service.write(prompt_for(_SAMPLE), patience), time.monotonic() - began

    try:
        # A good model writes a bad line now and then, and is slow while it loads.
        for _ in range(_TRIES - 1):
            with suppress(Unusable):
                text, seconds = await timed(max(LOADING, wait))
                if seconds <= wait:
                    return text, seconds
        return await timed(wait)
    finally:
        await service.close()
