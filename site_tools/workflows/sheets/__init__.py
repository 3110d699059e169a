"""Homework sheets."""
