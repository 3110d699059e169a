"""From what an author wrote to Documents: scan, run Jinja, convert the Markdown, parse it once."""
