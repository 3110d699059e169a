"""Jinja as pages speak it."""
