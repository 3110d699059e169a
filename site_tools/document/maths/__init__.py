"""What the MathML of a Formula means."""
