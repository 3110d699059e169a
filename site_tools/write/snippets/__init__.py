"""A page's snippets to take away, with no more of the course than they need."""
