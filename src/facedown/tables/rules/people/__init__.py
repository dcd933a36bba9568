"""Who is at the table: seats, names, the host, and those who are away."""
