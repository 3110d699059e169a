"""The keys, in docs/references.bib, of the works that the examples take their data from."""

IIR = "manning-2008"
LECTURES = "dbis-lectures"
