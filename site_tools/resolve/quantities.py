"""Find the quantities in a text: digits that are not a year, a name or a reference."""

import re
from collections.abc import Iterator

_PART = r"(?!0\.)\d++(?:\.\d++)*+[a-z]?(?!\s?%|\s(?:thousand|[mb]illion))"  # 6.2 or 12a
_RANGE = rf"{_PART}(?:\s?[-–—]++\s?{_PART})*+"
_PARTS = """section|chapter|exercise|example|figure|table|equation|page|theorem|lemma|definition
    |lecture|slide|edition|volume|algorithm"""
_CAPITALISED_PARTS = """Appendix|Corollary|Proposition|Problem|Question|Listing|Line|Step|Part
    |Box|Unit|Week|Lab|Room|Rule|Issue|Article|Chap\\.|Sect?\\.|Eqn\\."""
_STANDARDS = r"ISBN(?:-1[03])?:?|ISSN:?|RFC|ISO|IEEE|HTTP|AD|CS|U\+"
# Any other product is known by the words before it, or by a version that ends in .0
_PRODUCTS = """Python|Java|Lucene|Solr|Elasticsearch|scikit-learn|[Gg]ensim|[Nn]um[Pp]y|SciPy|pandas
    |[Mm]atplotlib|spaCy|NLTK|SQLite|Postgre(?:s|SQL)|MkDocs|Material|Jinja2?|KaTeX|Quarto|Workings
    |Excel|LibreOffice|Windows|macOS|Ubuntu|Firefox|Chrom(?:e|ium)|Safari|Unicode|Apache|L?GPL|OFL
    |Licen[cs]e|BY(?:-[A-Z]{2})*+|WCAG|[Vv]ersions?|[Rr]eleases?"""
_LETTER = "A-Za-zÀ-ÖØ-öø-ɏ"
_YEAR = rf"(?:1[5-9]|20)\d\d[a-z]?(?![\d{_LETTER}]|[.,]\d|\s?%)"

_ADDRESSES = r"""
    (?:https?://|www\.|doi:|arXiv:)\S++ | \b10\.\d{4,}+/\S++ | \]\([^)\n\]]*+\)
  | ^[ \t]*+\[[^\]\n]++\]:\s++\S++ | \[\^[^\[\]\n]++\] | </?[a-zA-Z][^<>]*+> | &\#?\w++;
  | \{[:\s]*+(?:[\#.]|\w++=)[^{}\n]*+\}
"""
_REFERENCES = rf"""
    (?:§§|\b(?:pp|[Ff]igs|[Ee]qs)\.|\b(?i:(?:{_PARTS})s))[\s~]*+\(?{_RANGE}
    (?:\)?(?:,\s*+|\s++(?:and|to|or)\s++)\(?{_RANGE})*+
  | (?:§|\b(?i:p|ch|sec|fig|eq|no|vol)\.|\b(?<![Ff]or\s)(?<!\b[Tt]he\s)(?i:{_PARTS})
    |\b(?:{_CAPITALISED_PARTS})s?)
    [\s~]*+\(?{_RANGE}
  | \b(?:{_STANDARDS})\s?\d[-\dA-FX]*+(?:\.\d++)? | \b\d++\(\d++\)[,:]\s*+\d++[-–]++\d++
  | ^[ \t>]*+\d\d?[.)](?=\s) | (?:\A|(?<=\n\n))[ \t>]*+\d++[.)](?=\s) | ^\#++\s++{_PART} | \#\d++\b
"""
_VERSIONS = rf"""
    \b(?:{_PRODUCTS})\s\d++(?:\.\d++)*+(?:\s(?:and|to|or)\s\d++(?:\.\d++)++)?(?!\s?%)
  | \b(?i:in|since|with|using|from|before|until|under|needs|requires)\s
    [A-Z][A-Za-z]++\s[1-9]\d?\.\d\d?(?![\d%])
  | (?<=[a-z]\s)[A-Z][A-Za-z]++\s[1-9]\d?\.0(?![\d%])
  | (?<![\d.])(?!\d{{1,3}}(?:\.\d{{3}}){{2}})\d++(?:\.\d++){{2,}}+
"""
_DATES = rf"""
    \b\d{{4}}[-/]\d\d[-/]\d\d\b | \b\d\d?/\d\d?/\d{{4}}\b | \b\d\d?\.\d\d\s?[ap]\.?m\b
  | \b(?i:in|since|until|year)\s1[0-4]\d\d(?![\d{_LETTER}]|[.,]\d|\s?%|\s[a-z]{{3,}}s\b)
  | \b\d{{3,4}}\s(?:BCE?|AD|CE)\b | (?<![\d.,$£€]){_YEAR}
"""
# "has 2000 documents" is a count, however much it looks like a year.
_COUNT = rf"""
    (?:\b(?:has|have|had|holds?|contains?|exactly|only|than|all|are|occurs|appears)\s
      (?={_YEAR}\s[a-z]{{2,}}s\b) | [=≈×]\s?)(?P<count>{_YEAR})
"""
_NAME = rf"[{_LETTER}][\d_{_LETTER}]*+(?:[-@.][\d_{_LETTER}]++)*+"
_NUMBER = r"""(?P<number>
    (?:\d{1,3}+(?:(?:,|\{,\}|\\,)\d{3}(?!\d))++|\d++|(?<![^\W_])(?<!\.)(?=\.\d))(?:\.\d++)*+
    (?:e[-+]?\d++)?(?P<percent>(?:\s|\\,)?\\?%|\s++per\s?cent\b)?)"""
_TEX = r"""
    \\(?:tag|label|eqref|color|textcolor|[hv]space|rule|raisebox)\*?\{[^{}]*+\}
  | \\(?:text[a-z]*+|mbox)\{(?P<words>[^{}]*+)\}
  | (?<![\d.])\d*+\.?\d*+\s?(?:em|ex|pt|mu|cm|mm)\b | \\[a-zA-Z]++ | [A-Z]{2,}+\d*+
"""
# What is harmless comes first, so that _NUMBER never sees inside it.
IN_PROSE = "|".join((_ADDRESSES, _REFERENCES, _VERSIONS, _COUNT, _DATES, _NAME, _NUMBER))
IN_MATHS = f"{_TEX}|{_NUMBER}"
COULD_BE_ONE = re.compile(r"\d(?:\d\d|(?:\s|\\,)?\\?%|\s++per)|\.\d")


def quantities(text: str, in_maths: bool = False) -> Iterator[tuple[int, str]]:
    """Yield the position and text of each decimal, percentage and integer from 100 up."""
    if not COULD_BE_ONE.search(text):
        return
    for found in re.finditer(IN_MATHS if in_maths else IN_PROSE, text, re.X | re.M):
        if found.lastgroup == "words":
            yield from (
                (found.start("words") + at, each) for at, each in quantities(found["words"])
            )
        elif found.lastgroup:
            number = found[found.lastgroup]
            if found["percent"] or "." in number or sum(map(str.isdigit, number)) >= 3:
                yield found.start(found.lastgroup), number
