"""The one converter: what libraries compute, in the few forms that the generator knows."""
