"""Which digits count as a typed number."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from site_tools.read.scanner import scan
from site_tools.resolve.typed_numbers import typed_numbers

HARMLESS = r"""
There are 4 documents and 99 terms. It ends at 5.Then more.
In 1972, and again in the 1990s (2004b), 1996–97, 2024/25 and 1996-2004; 300 BC and AD 476.
In 1972 researchers read the 2008 books. 2008年
On 20 August 1996, August 20, 1996, 1996-08-20, 20/08/1996, 20.08.1996, at 10:30 or 9.30 am.
BM25, RCV1, Reuters-21578, word2vec, P@100, nDCG@10, top-100, UTF-16, SHA-256, d123, v1.2
See §6.2, § 6.2.1, §§6.2–6.4, Exercise 6.10, Figures 6.7 and 6.8, Table 1.1, eq. (6.7), Eq. 11.32.
See pp. 503–520, pp. 109, 117 and 120, p. 118, page 118, Chapter 11, Algorithm 2.1, Problem 3.2.
Journal of Documentation 60(5), 503–520; vol. 110, no. 205; eBook #1342; RFC 3986; U+2212.
ISBN 978-0-521-86571-5, doi:10.1108/eb026526, 10.1145/361219.361220, arXiv:1301.3781
Python 3.11, scikit-learn 1.6.1, version 0.25, gensim 4.4, CC BY-SA 4.0,
since Nutch 1.15, the Web 2.0
https://example.org/2.5/100 and [a link](notes/100.md#0.5) and <img width="300"> and &#8212;
![A plot](a.png){ width=50% } and a note[^100] and `0.625` and <!-- 0.5 -->
## 6.2 Weights
100. The hundredth item
[100]: https://example.org/100
$k_1 + \log_{10} 25 \tag{6.10} \hspace{1.5em} \kern 0.5em \mathrm{BM25} \text{as in Table 6.1}$
{{ x | digits(3) }} {{ constant(0.5) }} {{ quoted("1.20", "key") }} {{ x * 100 }} {{ x["123"] }}
{{ claim("more", x > 0.5) }} {{ "%.2f" | format(x) }} {% set cut = 0.5 %} {% if x > cut %}
"""
TYPED = r"""
It is «0.625», «.5», −«0.5», «100», «806,791», «1.000.000» and «1499» or «2100».
About «5%», «12.5 %», «7 per cent» and «1999%».
**«0.5»**, _«0.5»_, («0.5»), "«0.5»", [«0.5»](x.md), <b>«0.5»</b>, 得分是«0.625»
For example «0.5», for example «250», or the figure «0.625».
In Table 3, «150» documents score «0.5»; in Section 2 and «300» more.
BM25 «1.35», d2 «0.375» and Hamlet «1.5».
It has «2000» documents, costs £«1999» and N = «2000».
| car | «1.65» | «18,165» |
«0.5» of them
## «0.5» is the score
{{ n }} «120». Then
$x = «0.5» + «2000» + «18{,}165» + «18\,165» + «5\%» + \text{about «0.25»} + \frac{«100»}{n}$
{{ «0.5» }} {{ «1200» | digits(0) }} {{ "«0.5»" | upper }} {{ "«0.1»" if x else «0.2» }}
{{ x ~ "«1.5»" }}
${{ «0.5» }}$ {% raw %}«0.7»{% endraw %} {% set y = «0.9» %}{{ y }}
"""


def found(text):
    return [number for _, number in typed_numbers(scan(text))]


@pytest.mark.parametrize("text", HARMLESS.strip().split("\n"))
def test_ordinary_prose_raises_no_alarm(text):
    assert found(text) == []


@pytest.mark.parametrize("marked", TYPED.strip().split("\n"))
def test_typed_numbers_are_found(marked):
    expected = [piece.partition("»")[0] for piece in marked.split("«")[1:]]
    assert found(marked.replace("«", "").replace("»", "")) == expected


def test_a_wrapped_line_is_not_list_numbering():
    assert list(typed_numbers(scan("The total is\n120. That is all."))) == [(2, "120")]


@given(
    st.sampled_from(HARMLESS.strip().split("\n")),
    st.sampled_from(["is {} here", "({})", "*{}*", "of {}.", "${}$", "| {} |", "x={}, y"]),
    st.integers(100, 1499).map(str)
    | st.integers(1000, 10**9).map("{:,}".format)
    | st.builds("{}.{}".format, st.integers(0, 3000), st.integers(0, 9999)),
)
def test_a_number_is_found_beside_any_prose(prose, context, number):
    text = f"{prose}\nand it {context.format(number)}\n\n{prose}"
    assert list(typed_numbers(scan(text))) == [(2, number)]
