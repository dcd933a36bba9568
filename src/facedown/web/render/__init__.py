"""From views and entries to HTML and Markdown."""
