"""Playing with no preparation: packs as data, drawing from them, and plots."""
