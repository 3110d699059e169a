"""docs/references.bib, formatted by pandoc's citeproc."""
