"""Corpora, and the results of functions and cells that are run apart and kept."""
