import pytest

from withme_tui.core.files.folders import find_folders
from withme_tui.core.history.mirror import Mirror
from withme_tui.core.history.store import Store
from withme_tui.core.settings import Settings


@pytest.fixture
def store(home):
    opened = Store(home)
    yield opened
    opened.close()


@pytest.fixture
def mirror(store):
    opened = Mirror(store, Settings(), find_folders())
    yield opened
    opened.wait()
