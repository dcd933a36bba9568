"""Tables: who sits where, the story, undo, the write path and fan-out, for any game."""
