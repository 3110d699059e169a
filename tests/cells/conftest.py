from tests.corpora.conftest import data  # noqa: F401
