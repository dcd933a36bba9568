"""Bots and what they draw on: packs, ideas, lengths, ways and the model."""
