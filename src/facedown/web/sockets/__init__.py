"""Live sockets: one kind for programs, and one for pages."""
