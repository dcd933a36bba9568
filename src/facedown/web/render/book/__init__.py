"""A table's story as a file to keep. It is made from what its reader was told, so holds no hand."""
