"""The table's own rules, whatever is played at it. `judge` is the way in."""
