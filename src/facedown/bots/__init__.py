"""Stand-ins at work: at a live table, and in simulations. No game is known here by name."""
