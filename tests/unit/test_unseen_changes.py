"""After changes that no audit hook sees, a build and both previews equal a clean build."""

import os
import random
import shutil
import sqlite3
import sys
from contextlib import closing
from importlib.util import spec_from_file_location

import h5py
import pandas as pd
import pytest

from tests.support import ROOT, build, contents, write, write_course
from tests.unit.test_serve import previewing

SOURCES = """
    import sqlite3
    import subprocess
    import sys
    from concurrent.futures import ThreadPoolExecutor
    from pathlib import Path

    def database():
        base = sqlite3.connect("file:beside/t.db?mode=ro", uri=True)
        return base.execute("select x from t").fetchone()[0]

    def thread():
        path = Path(__file__).parents[2] / "shared" / "thread.txt"
        return int(ThreadPoolExecutor().submit(path.read_text).result())

    def process():
        code = "print(open('txt.p/atad/serugif'[::-1]).read())"  # a file that no string names
        return int(subprocess.check_output([sys.executable, "-S", "-c", code]))
"""
MAIN = """
    import random
    from pathlib import Path

    import h5py
    import mine
    from figures import sources
    from site_tools import Figure, example, recorded

    seen = []
    generator = random.Random(1)
    skipped = [generator.random() for _ in range({skipped})]
    drawn = generator.randrange(1000)

    def found():
        flag = Path("beside/flag").exists()
        kept = [sources.database(), sources.process(), mine.X, sum(seen), drawn, flag]
        return " ".join(map(str, kept))

    @recorded
    def again():
        return found()

    def draw(figure):
        figure.suptitle(f"{{found()}} {{sources.thread()}}")

    @example
    def m():
        seen.append({appended})
        with h5py.File("../shared/h.h5", locking=False) as file:
            own = int(file["x"][0])
        figure = Figure("f", caption="C.", alt="A.", draw=draw, data={{}})
        return {{"now": found(), "again": again(), "own": own, "f": figure}}
"""
PAGE = """
    Now {{ m.now }}; again {{ m.again }}; own {{ m.own }}.

    {{ show(m.f) }}

    ```python run
    from pyarrow import parquet
    from figures.m import found
    print("snippet", found(), parquet.ParquetFile("beside/a.parquet").read()["x"][0])
    ```
"""
KINDS = ("database", "process", "helper", "appended", "skipped", "flag", "thread", "h5", "parquet")


def save(course, kind, values):
    """Write the file that holds one kind of value."""
    value = values[kind]
    match kind:
        case "database":
            with closing(sqlite3.connect(course / "beside/t.db")) as base:
                base.executescript(f"drop table if exists t; create table t as select {value} x")
        case "process":
            write(course, {"figures/data/p.txt": str(value)})
        case "helper":
            write(course.parent, {"lib/mine.py": f"X = {value}"})
            os.utime(course.parent / "lib/mine.py", (1e9, 1e9))
        case "appended" | "skipped":
            write(course, {"figures/m.py": MAIN.format(**values)})
        case "flag":
            flag = course / "beside/flag"
            flag.touch() if value % 2 else flag.unlink(missing_ok=True)
        case "thread":
            write(course.parent, {"shared/thread.txt": str(value)})
        case "h5":
            with h5py.File(course.parent / "new.h5", "w") as file:
                file["x"] = [value]
            (course.parent / "new.h5").replace(course.parent / "shared/h.h5")
        case "parquet":
            pd.DataFrame({"x": [value]}).to_parquet(course / "beside/a.parquet")


def expected(values):
    """Return what the page and the figure must say, worked out without the generator."""
    generator = random.Random(1)
    for _ in range(values["skipped"]):
        generator.random()
    found = [values[kind] for kind in KINDS[:4]] + [
        generator.randrange(1000),
        values["flag"] % 2 == 1,
    ]
    found = " ".join(map(str, found))
    page = (f"Now {found}; again {found};", f">{values['h5']}</span>.")
    return (*page, f"snippet {found} {values['parquet']}<"), f">{found} {values['thread']}<"


@pytest.fixture
def course(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path / "lib")
    monkeypatch.delitem(sys.modules, "mine", raising=False)
    files = {"figures/sources.py": SOURCES, "docs/index.md": PAGE, "beside/note.txt": ""}
    folder = write_course(tmp_path / "course", files)
    for kind in KINDS:
        save(folder, kind, dict.fromkeys(KINDS, 10))
    return folder


def changes(course, seed):
    """Make each kind of change by itself, in a random order, and yield the values after each."""
    chance, values = random.Random(seed), dict.fromkeys(KINDS, 10)
    yield values
    for kind in chance.sample(KINDS, len(KINDS)):
        values[kind] = chance.randrange(11, 99, 2)
        save(course, kind, values)
        yield values


def clean_site(course):
    ignore = shutil.ignore_patterns("site", "build", "recorded", "log.txt", ".*")
    clean = shutil.copytree(course, course.with_name("clean"), ignore=ignore)
    assert build(clean) == []
    return contents(clean / "site")


def test_a_build_follows_each_change(course, tmp_path):
    for values in changes(course, seed=1):
        assert build(course) == []
        site, (page, figure) = contents(course / "site"), expected(values)
        assert [text for text in page if text.encode() not in site["index.html"]] == []
        assert figure.encode() in site["figures/f.svg"]
    assert site == clean_site(course)
    assert not [name for name, data in site.items() if os.fsencode(tmp_path) in data]
    box = site["index.html"].partition(b"wk-provenance")[2]
    assert b"mine.py" in box and b"lib/" not in box and b"p.txt" not in box


@pytest.mark.parametrize(("tool", "seed"), [("workings", 2), ("mkdocs", 3)])
def test_a_preview_follows_each_change(course, tool, seed):
    path = os.pathsep.join(map(str, (ROOT, course.with_name("lib"))))
    with previewing(tool, course, PYTHONPATH=path) as until:
        for values in changes(course, seed):
            page, figure = expected(values)
            html = until(lambda html, page=page: all(text in html for text in page))
            svg = until(lambda svg, figure=figure: figure in svg, "figures/f.svg")
    clean = clean_site(course)
    assert svg == clean["figures/f.svg"].decode()
    assert html.partition("</head>")[2] == clean["index.html"].decode().partition("</head>")[2]


def test_a_package_that_an_editable_install_finds_is_followed(tmp_path, monkeypatch):
    class Finder:
        """As setuptools installs one: the package's folder is not on the path."""

        def find_spec(self, name, path, target=None):
            if name == "house":
                return spec_from_file_location(name, tmp_path / "src/house/__init__.py")

    monkeypatch.setattr(sys, "meta_path", [*sys.meta_path, Finder()])
    module = "from house.rates import rate\nfrom site_tools import example\n"
    module += "@example\ndef m():\n    return {'rate': rate()}"
    files = {"figures/m.py": module, "docs/index.md": "{{ m.rate }}"}
    course = write_course(tmp_path / "course", files)
    for rate in (11, 22):
        rates = f"from site_tools import parameter\ndef rate(): return parameter('r', {rate})"
        write(tmp_path / "src/house", {"__init__.py": "", "rates.py": rates})
        os.utime(tmp_path / "src/house/rates.py", (1e9, 1e9))
        assert build(course) == []
        html = (course / "site/index.html").read_text(encoding="utf-8")
        assert f">{rate}</span>" in html and "house/rates.py" in html and "src/house" not in html


def install(folder, version):
    """Put a library in a folder as pip does. Its first file is the same in every version."""
    shutil.rmtree(folder / "site-packages/house-1.0.dist-info", ignore_errors=True)
    info = f"house-{version}.dist-info"
    files = {
        "house/__init__.py": "from house.style import NAME",
        "house/style.py": f"NAME = 'style {version}'",
        f"{info}/METADATA": f"Name: house\nVersion: {version}\n",
        f"{info}/RECORD": "house/__init__.py,,\nhouse/style.py,,\n",
    }
    write(folder / "site-packages", files)


def test_an_upgraded_library_redraws_its_figures(tmp_path):
    module = """
        import house
        from site_tools import Figure, example, recorded

        def draw(figure):
            figure.suptitle(house.NAME)

        @recorded
        def name():
            return house.NAME

        @example
        def m():
            figure = Figure("f", caption="C.", alt="A.", draw=draw, data={})
            return {"f": figure, "names": f"{house.NAME}, {name()}"}
    """
    files = {"figures/m.py": module, "docs/index.md": "{{ m.names }}\n\n{{ show(m.f) }}"}
    course = write_course(tmp_path / "course", files)
    install(tmp_path, "1.0")
    path = os.pathsep.join(map(str, (ROOT, tmp_path / "site-packages")))
    with previewing("workings", course, PYTHONPATH=path, PYTHONDONTWRITEBYTECODE=1) as until:
        until(lambda svg: ">style 1.0<" in svg, "figures/f.svg")
        install(tmp_path, "2.0")
        until(lambda svg: ">style 2.0<" in svg, "figures/f.svg")
        until(lambda html: "style 2.0, style 2.0" in html)
