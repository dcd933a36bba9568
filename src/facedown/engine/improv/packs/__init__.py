"""What a pack holds, as data. `facedown.packs` reads the files."""
