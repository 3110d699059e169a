"""Passes over the Documents. Each returns facts or Problems; `passes` lists them in order."""
