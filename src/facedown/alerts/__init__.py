"""Telling people who are away that the table wants them."""
