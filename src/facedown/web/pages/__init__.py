"""The routes that answer with HTML. Every one works as a plain link or form."""
