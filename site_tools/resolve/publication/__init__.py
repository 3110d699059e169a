"""The site holds only what it shows."""
