"""Which stored records a removal changes, and how."""
