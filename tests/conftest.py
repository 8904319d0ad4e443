import shutil
from pathlib import Path

import pytest
from hypothesis import settings

from askmap import api
from askmap.extraction import extract
from askmap.models import Models
from askmap.readers import read_book

settings.register_profile("quick", max_examples=60, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def sample():
    return ROOT / "data" / "sample" / "human-body.md"


@pytest.fixture(scope="session")
def cases():
    return ROOT / "tests" / "cases"


@pytest.fixture(scope="session")
def models():
    return Models()


@pytest.fixture(scope="session")
def sample_run(sample, tmp_path_factory):
    """The folder that `run` writes for the sample book. Tests only read it."""
    folder = tmp_path_factory.mktemp("run")
    api.run(sample, folder)
    return folder


@pytest.fixture(scope="session")
def questions(sample_run):
    return api.query(sample_run / "map.askmap", "questions")


@pytest.fixture
def sample_map(sample_run, tmp_path):
    """A copy of the sample's map that a test may change."""
    return Path(shutil.copy(sample_run / "map.askmap", tmp_path / "body.askmap"))


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def read(write):
    return lambda name, content: read_book([write(name, content)])


@pytest.fixture
def extracted(read, models):
    """What the real parser and the rules find in some Markdown."""
    return lambda text, listed=(): extract(read("book.md", text), models, listed)
