"""Randomness that nobody seeded is the same in every build, and an author's seed is respected."""

import random
import re
import shutil

import numpy as np

from tests.corpora.courses import edit, outputs, text
from tests.support import build, contents, workings, write_course

CHANCE = """
    import random
    import numpy as np
    import pandas as pd

    AT_IMPORT = random.random()

    def draws():
        return str([
            AT_IMPORT, random.random(), random.Random().random(), np.random.rand(),
            np.random.default_rng().random(), np.random.default_rng().random(),
            np.random.RandomState().rand(), pd.Series(range(10**6)).sample(1).item(),
        ])
"""
MAIN = """
    from figures.chance import draws
    from site_tools import Figure, example, recorded

    def draw(figure):
        figure.suptitle(draws())

    @recorded
    def again():
        return draws()

    @example
    def first():
        return {"x": draws()}

    @example
    def second():
        first()
        figure = Figure("f", caption="C.", alt="A.", draw=draw, data={})
        return {"again": again(), "x": draws(), "f": figure}
"""
PAGE = """
    {{ first.x }} {{ second.x }} {{ second.again }}

    {{ show(second.f) }}

    ```python run
    from figures.chance import draws
    print(draws())
    ```
"""


def test_builds_agree_whatever_ran_first_and_whatever_was_stored(tmp_path):
    files = {"figures/chance.py": CHANCE, "figures/main.py": MAIN, "docs/index.md": PAGE}
    course = write_course(tmp_path, files)
    assert workings("build", course).returncode == 0
    site, shown = contents(course / "site"), text(course)
    numbers = re.findall(r"0\.\d+", shown)
    assert len(numbers) == 4 * 7 and len(set(numbers)) == 4 * 6 + 1
    assert build(course) == [] and contents(course / "site") == site
    for folder in ("build", "figures/recorded"):
        shutil.rmtree(course / folder)
    early = "@example\ndef early():\n    draws()\n    return second() and {}\n@recorded"
    edit(course / "figures/main.py", "@recorded", early)
    assert build(course) == [] and text(course) == shown
    assert contents(course / "site")["figures/f.svg"] == site["figures/f.svg"]


def test_a_seed_gives_what_it_gives_in_a_script(tmp_path):
    module = """
        import random
        import numpy as np
        from site_tools import example
        np.random.seed(3)
        @example
        def a():
            random.seed(4)
            return {"x": f"{np.random.rand()} {random.random()}"}
        @example
        def b():
            return {"x": f"{np.random.rand()} {random.random()}"}
    """
    course = write_course(
        tmp_path, {"figures/m.py": module, "docs/index.md": "{{ a.x }} {{ b.x }}"}
    )
    assert build(course) == []
    numpy, python = np.random.RandomState(3), random.Random(4)
    assert " ".join(f"{numpy.rand()} {python.random()}" for _ in "ab") in text(course)


def test_numpy_is_not_imported_for_a_course_that_does_not_use_it(tmp_path):
    code = "import random, sys\nprint(random.random() < 1, 'numpy' in sys.modules)"
    course = write_course(tmp_path, {"docs/index.md": f"```python run\n{code}\n```"})
    assert build(course) == [] and outputs(course) == ["True False"]
