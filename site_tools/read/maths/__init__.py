"""From TeX with values in it to a Formula."""
