"""`decide` judges a move and `evolve` applies its events. The offers share the `guards`."""
