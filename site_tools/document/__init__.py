"""A page as a tree: what reading makes, resolving examines and every writer visits."""
