"""A plain number says which line returned it."""

import json
import re

import lxml.html

from tests.support import build, workings, write_course

MODULE = """\
from scipy import stats
from site_tools import example

@example
def m():
    def helper():
        return {"mean": 0.5}
    results = {
        "mean": 2.5,  # m.mean
    }
    results["late"] = 3.5  # m.late
    results.update(made=4.5)
    return results | {  # m.made
        "test": stats.ttest_ind([1, 2, 3], [2, 4, 9]),  # m.test.pvalue
        "nested": {
            "deep": [6.5],  # m.nested.deep.0
        },
        **dict(
            word=7.5,  # m.word
        ),
    }

@example(name="two")  # two.either
def branches():
    if m():
        return {"either": 1.5, "first": 2.5}  # two.first
    return {"either": 8.5}
"""
WANTED = {
    line.partition("# ")[2]: at for at, line in enumerate(MODULE.splitlines(), 1) if "# " in line
}


def test_the_panel_and_explain_name_the_entry(tmp_path):
    page = " ".join(f"{{{{ {name} }}}}" for name in WANTED)
    assert build(write_course(tmp_path, {"figures/m.py": MODULE, "docs/index.md": page})) == []
    tree = json.loads(lxml.html.parse(tmp_path / "site/index.html").findtext(".//*[@id='wk-tree']"))
    assert {tree["names"][at]: each["line"] for at, each in tree["inputs"].items()} == WANTED
    said = workings("explain", "m.test.pvalue", cwd=tmp_path).stdout
    assert re.findall(r"figures/m.py:(\d+)", said) == [str(WANTED["m.test.pvalue"])]
