"""HTML: for pages, sheets, frozen Exhibits and search."""
