"""A language model's words in place of the pack's. It is imported only by a host who has one.

The plan and the cards have decided everything before the model is asked, and the pack's words
stand whenever it fails. So it can never draw, judge, see a hand or stall a game.
"""

from facedown.voice.speaker import Speaker

__all__ = ["Speaker"]
