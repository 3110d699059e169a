"""A page's cells to take away, with no more of the course than they need."""
