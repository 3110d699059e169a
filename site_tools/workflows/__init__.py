"""What each command does, step by step, and putting its result in place."""
