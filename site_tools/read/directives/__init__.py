"""What a page can call. Each directive returns a Part, or Markdown that holds some."""
