"""Bots for empty chairs, and ideas for people. They know no more than a seat's view."""
