"""A download holds the snippets that its page shows and the definitions that they name, no more."""

import pytest

from tests.corpora.courses import outputs, page, text
from tests.corpora.downloads import notebook_outputs, script_output
from tests.support import build, contents, write, write_course

# No download may hold the word SECRET.
HOMEWORK = '''
    """SECRET in a docstring."""
    from __future__ import annotations
    import math, random, json as SECRET_JSON
    from figures.keys import SECRET_KEY, WEIGHT
    from . import keys
    from site_tools import example

    # SECRET in a comment
    values = "SECRET, and a parameter has its name"
    answer = "SECRET, and a snippet's variable has its name"
    LOW, HIGH_SECRET = 1, "SECRET"; STEP = 2  # SECRET after code
    TABLE, HANDLERS, ANSWERS = {}, [], []
    for n in range(9):
        if n == 3:
            break
        TABLE[n] = n * STEP
        ANSWERS.append("SECRET")
    TABLE.update({9: WEIGHT})
    random.seed(LOW)
    try:
        import no_such_library as fast
    except ImportError:
        fast, why = None, "SECRET"

    def register(function):
        HANDLERS.append(function)
        return function

    @register
    def root(x):
        return math.sqrt(x)

    def mean(values: Unknown):
        """The mean."""
        return sum(values) / len(values) + LOW + keys.offset()

    def report():
        return TABLE, fast, [each(4) for each in HANDLERS], random.random() < 1

    ANSWERS.append(mean([len("SECRET")]))
    assert mean([1]) != "SECRET"
    if __name__ == "__main__":
        TABLE[0] = "SECRET"

    @example
    def hw():
        return {"released": False, "key": SECRET_KEY}
'''
FILES = {
    "figures/hw.py": HOMEWORK,
    "figures/keys.py": "SECRET_KEY = 1\nWEIGHT = 5\ndef offset():\n    return 10\n",
    "figures/unseen.py": "SECRET = 1",
}
PAGE = """
    {% if hw.released %}
    ```python run
    from figures.unseen import SECRET
    marks, best = [1, 2, 3], "SECRET"
    print("SECRET")
    ```
    {% endif %}

    ```python run
    IMPORT
    best = answer = mean(marks)
    print(best, answer, report())
    ```
"""


@pytest.mark.parametrize(
    "imports",
    [
        "from figures.hw import mean, report",
        "from figures.hw import *",
        "import figures.hw; mean, report = figures.hw.mean, getattr(figures.hw, 'report')",
    ],
)
def test_a_download_holds_what_is_shown_and_named_and_still_runs(tmp_path, imports):
    chapter = {"docs/index.md": PAGE.replace("IMPORT", imports)}
    course = write_course(tmp_path / "course", FILES | chapter)
    assert build(course) == []
    printed = "13.0 13.0 ({0: 0, 1: 2, 2: 4, 9: 5}, None, [2.0], True)"
    assert outputs(course) == [printed] and "unseen" not in text(course)
    assert [name for name, data in contents(course / "site").items() if b"SECRET" in data] == []
    script, notebook = (course / "site" / a["href"] for a in page(course).select(".wk-snippet a"))
    student = write(tmp_path / "student", {"note.txt": ""})
    assert script_output(script, student) == f"{printed}\n"
    assert notebook_outputs(notebook, student) == [printed]
    assert "site_tools" not in script.read_text()


def test_a_page_that_shows_none_of_its_snippets_has_no_download(tmp_path):
    chapter = "{% if false %}\n```python run\nprint('SECRET')\n```\n{% endif %}\n"
    course = write_course(tmp_path, {"docs/index.md": chapter})
    assert build(course) == []
    assert not (course / "site/snippets").exists() and "What was run" not in text(course)
