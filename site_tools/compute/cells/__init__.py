"""A page's cells: run in a process of their own, and carried back as plain data."""
