"""The story, as one reader may read it."""
