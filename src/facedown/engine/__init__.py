"""What every game is made of. Pure: no I/O and no clock, and chance is handed in."""
