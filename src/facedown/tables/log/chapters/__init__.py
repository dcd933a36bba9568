"""What each game at a table has of its own: its state, board, notes and choices."""
