"""What people add to the story and take back, whatever the game."""
