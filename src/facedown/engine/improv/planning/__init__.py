"""How a bot narrator makes a story of a pack, for any game."""
