import hashlib
import json
import platform
import shutil
from collections import namedtuple
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from site_tools.compute.recording.plain import difference, from_plain, to_plain
from site_tools.compute.recording.record_format import Record, read_records, written
from tests.corpora.courses import FILES, TALE, edit, page, tale_course, text
from tests.support import build, contents, workings, write, write_course

RECORD = "figures/recorded/words.commonest.json"


@pytest.fixture
def course(tmp_path, data):
    return tale_course(tmp_path, data)


@pytest.fixture
def clone(course, data):
    """The course as a colleague gets it: elsewhere, with no cache and no corpus."""
    (data / "tale.txt").unlink()
    ignore = shutil.ignore_patterns("build", "site")
    return shutil.copytree(course, course.with_name("clone é"), ignore=ignore)


def function_course(folder, body, call="f()", settings=None):
    module = (
        f"from site_tools import *\n@recorded\ndef f(*given):\n    {body}\n"
        f"@example\ndef e():\n    return {{'x': {call}}}\n"
    )
    files = {"figures/e.py": module, "docs/index.md": "# Home\n\nIt is {{ e.x }}.\n"}
    return write_course(folder / "course", files | (settings or {}))


def test_a_clone_builds_the_same_site_without_the_corpus(course, clone):
    assert build(clone) == []
    assert "Size 6, share 0.5." in text(clone)
    assert contents(clone / "site") == contents(course / "site")


def test_a_record_holds_results_and_no_paths(course, tmp_path):
    record = (course / RECORD).read_text()
    [run] = json.loads(record)["runs"]
    assert run["results"] == {"size": 6, "top": {"fox": 3, "hen": 2}}
    assert str(tmp_path) not in record and "dog" not in record


def test_a_number_says_where_it_was_measured(clone):
    result = workings("explain", "words.share", clone)
    assert "figures/words.py:15" in result.stdout
    assert "measured by commonest on tale.txt, revision May 4, 2020" in result.stdout


def test_edits_round_the_function_need_no_corpus(clone):
    edit(clone / "docs/index.md", "Size", "Length")
    edit(clone / "figures/words.py", 'found["top"]["fox"]', 'found["top"]["hen"]')
    edit(clone / "figures/words.py", "LAST =", "UNUSED = 1\n\n\nLAST =")
    for name in ("figures/words.py", "figures/data/stop.txt"):  # as Git for Windows checks out
        (clone / name).write_bytes((clone / name).read_bytes().replace(b"\n", b"\r\n"))
    assert build(clone) == []
    assert "Length 6, share 0.333." in text(clone)


@pytest.mark.parametrize(
    ("file", "old", "new", "why", "shown"),
    [
        ("figures/words.py", "len(found)", "len(found) * 2", "code has changed", "Size 12"),
        ("figures/words.py", "if word not in stop", "if word < 'g'", "code has changed", "Size 4"),
        ("figures/words.py", "TALE, 2", "TALE, 1", "no readable results", "Size 6"),
        ("figures/data/stop.txt", "of", "dog", "stop.txt has changed", "Size 5"),
        (RECORD, '"runs"', "<<<<<<< HEAD", "no readable results", "Size 6"),
    ],
)
def test_a_change_that_matters_needs_the_corpus(clone, data, file, old, new, why, shown):
    edit(clone / file, old, new)
    [problem] = build(clone)
    assert (problem.file, problem.line) == ("figures/words.py", 15)
    assert why in problem.message and "workings fetch" in problem.fix
    (data / "tale.txt").write_text(TALE)
    assert build(clone) == [] and shown in text(clone)
    (data / "tale.txt").unlink()
    shutil.rmtree(clone / "build")
    assert build(clone) == [] and shown in text(clone)


def test_an_absent_corpus_is_one_problem(tmp_path):
    other = """
        from figures.words import TALE
        from site_tools import example, recorded
        @recorded
        def size():
            return len(TALE.text())
        @example
        def other():
            return {"size": size()}
    """
    snippet = "```python run\nfrom figures.words import TALE\nn = len(TALE.text())\n```\n"
    files = {"figures/other.py": other, "docs/two.md": snippet + "{{ snippets.n }}"}
    [problem] = build(write_course(tmp_path / "course", FILES | files))
    assert (problem.file, problem.line) == ("figures/words.py", 15)
    assert "tale.txt" in problem.message and "workings fetch" in problem.fix


def test_another_revision_is_recomputed_and_rewritten_only_if_results_differ(course, data):
    before = (course / RECORD).read_bytes()
    edit(data / "tale.txt", "May 4", "June 5")
    assert build(course) == build(course, writes=False, recompute=True) == []
    assert (course / RECORD).read_bytes() == before
    edit(data / "tale.txt", "dog", "fox fox fox")
    assert build(course) == []
    assert "Size 8, share 0.75." in text(course) and "June 5, 2020" in text(course)
    assert b"June 5" in (course / RECORD).read_bytes()


def test_check_writes_nothing_and_recompute_finds_a_wrong_record(course):
    edit(course / RECORD, '"size": 6', '"size": 7')
    before = contents(course / "figures")
    assert build(course, writes=False) == []
    [problem] = build(course, writes=False, recompute=True)
    assert "results.size was 7 and is now 6" in problem.message and not problem.warning
    assert contents(course / "figures") == before
    assert build(course, recompute=True) == []
    assert '"size": 6' in (course / RECORD).read_text()


def test_check_tells_of_a_record_that_a_clone_could_not_use(course):
    edit(course / "figures/words.py", "len(found)", "len(found) + 0")
    before = contents(course / "figures")
    assert [each.warning for each in build(course, writes=False)] == [True]
    assert [each.warning for each in build(course, writes=False, recompute=True)] == [False]
    assert contents(course / "figures") == before


def test_a_failed_build_keeps_the_old_record(course):
    before = (course / RECORD).read_bytes()
    write(course, {"figures/data/stop.txt": "dog", "docs/two.md": "{{ nothing }}"})
    assert len(build(course)) == 1
    assert (course / RECORD).read_bytes() == before


def test_only_recompute_drops_unused_records_and_never_other_files(course):
    folder = course / "figures/recorded"
    shutil.copy(course / RECORD, folder / "words.gone.json")
    (folder / "mine.json").write_text("[1]")
    assert build(course) == [] and len(contents(folder)) == 3
    assert build(course, recompute=True) == []
    assert sorted(contents(folder)) == ["mine.json", "words.commonest.json"]


def test_format_1_still_builds(tmp_path):
    """Never regenerate this fixture: courses hold files like it."""
    course = write_course(tmp_path / "course", {})
    shutil.copytree(Path(__file__).with_name("format_1"), course, dirs_exist_ok=True)
    assert build(course) == []
    assert "Size 6, share 0.5. Letters: 18." in text(course)


def test_a_newer_format_is_refused_and_kept(course):
    edit(course / RECORD, '_format": 2', '_format": 99')
    before = (course / RECORD).read_bytes()
    for recompute in (False, True):
        [problem] = build(course, recompute=recompute)
        assert problem.file == RECORD and "newer release" in problem.fix
    assert (course / RECORD).read_bytes() == before


def test_a_teachers_own_text_lives_in_the_course(tmp_path):
    course = function_course(tmp_path, "return given[0].text()", "f(Corpus('mine.txt'))")
    [problem] = build(course)
    assert "figures/data/" in problem.fix
    for saved in ("café".encode("cp1252"), "保险 ά".encode("utf-16")):
        write(course, {"figures/data/mine.txt": saved})
        assert build(course) == []
        assert hashlib.sha256(saved).hexdigest() in text(course)
        assert "It is café." in text(course) or saved[0] != ord("c")
    assert "It is 保险 ά." in text(course)


def test_results_do_not_depend_on_the_hash_order_of_the_build(tmp_path):
    course = function_course(tmp_path, "return ''.join(set('abcdefghijkl'))")
    assert workings("build", course, PYTHONHASHSEED=1).returncode == 0
    assert workings("check", course, "--recompute", PYTHONHASHSEED=2).returncode == 0


@pytest.mark.parametrize(
    ("body", "call", "line", "message"),
    [
        ("return 1 / 0", "f()", 4, "ZeroDivisionError"),
        (
            "try: Corpus('b.txt').text()\n    except Exception: pass",
            "f()",
            2,
            "not on this machine",
        ),
        ("return object()", "f()", 2, "not plain data"),
        ("return 1", "f(len)", 7, "not plain data"),
        ("return 1", "f(parameter('k', 1, editable=Range(0, 2)))", 7, "editable input"),
        ("return 'word ' * 500_000", "f()", 2, "take 2,500,002 bytes"),
        ("return open('../corpora/a.txt').read()", "f()", 2, "outside the course"),
        ("return Corpus('a.txt', sha256='0' * 64).text()", "f()", 4, "not the file that"),
        ("return 1", "Corpus('../a.txt')", 7, "cannot be the name"),
        ("return 1", "Corpus('a.txt', url='a.org/a.txt')", 7, "does not start with"),
        ("import os; os._exit(3)", "f()", 2, "ended without a result"),
    ],
)
def test_mistakes_are_problems_at_the_line(tmp_path, data, body, call, line, message):
    (data / "a.txt").write_text("a")
    course = function_course(tmp_path, body, call)
    [problem] = build(course)
    assert (problem.file, problem.line) == ("figures/e.py", line)
    assert message in problem.message
    assert not (course / "figures/recorded").exists()


def test_the_box_names_code_data_corpus_and_python(course):
    box = page(course).select_one("details.wk-provenance[open]")
    found = " ".join(box.get_text().split())
    sha256 = hashlib.sha256(TALE.encode()).hexdigest()
    assert "Code figures/words.py Data figures/data/stop.txt" in found
    assert f"A <Tale>. Anon. tale.txt, revision of May 4, 2020. SHA-256 {sha256}" in found
    assert f"Python {platform.python_version()}, in {RECORD}" in found


def test_the_box_is_folded_for_plain_examples_and_absent_without_any(tmp_path):
    files = {
        "figures/data/n.csv": "name,n\na,2\n",
        "figures/unused.py": "",
        "figures/sums.py": "SCALE = 2\n",
        "figures/first.py": """
            from site_tools import example, read_table
            @example
            def first():
                return read_table("data/n.csv").column("n")
        """,
        "figures/second.py": """
            from site_tools import example
            from . import sums as s
            from figures.first import (
                first,
            )
            @example
            def second():
                return {"x": first()["a"] * s.SCALE}
        """,
        "docs/a.md": "{{ second.x }}",
        "docs/b.md": "---\ninvented: Names, <b>all</b>.\nunchecked: [One, Two]\n---\nText",
    }
    course = write_course(tmp_path / "course", files)
    assert build(course) == []
    assert page(course).select(".wk-provenance") == []
    assert [each.text for each in page(course, "a").select(".wk-provenance:not([open]) dd")] == [
        "figures/first.py, figures/second.py, figures/sums.py",
        "figures/data/n.csv",
    ]
    declared = page(course, "b").select(".wk-provenance[open] dd")
    assert [each.text for each in declared] == ["Names, <b>all</b>.", "One", "Two"]


KEYS = st.text() | st.sampled_from(["$pairs", "$float"]) | st.integers() | st.tuples(st.text())
PLAIN = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(KEYS, inner),
    max_leaves=20,
)


@given(PLAIN)
def test_plain_data_comes_back_from_a_record_unchanged(tmp_path_factory, value):
    folder = tmp_path_factory.getbasetemp()
    run = Record("a", "c", "3", [], {}, to_plain(value, "it"))
    (folder / "record.json").write_bytes(written({"a": run}))
    assert repr(from_plain(read_records(folder, "record.json")["a"].results)) == repr(value)


def test_tuples_and_sets_are_lists_in_results_and_themselves_in_arguments():
    value = [(1, 2), {"b", "a"}, namedtuple("Hit", "rank")(3)]
    pair, members, hit = from_plain(to_plain(value, "it"))
    assert (pair, members, hit.rank) == ([1, 2], ["a", "b"], 3)
    assert from_plain(to_plain(value, "it", exact=True)) == value


def test_a_tie_is_no_difference_but_order_is():
    assert difference({"a": [0.1 + 0.2]}, {"a": [0.3]}) == ""
    assert difference({"a": [0.3]}, {"a": [0.3 + 1e-9]}).startswith("results.a[0] was 0.3")
    assert difference({"a": 1, "b": 1}, {"b": 1, "a": 1})
    assert difference([1], [1, 2])
