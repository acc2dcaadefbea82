import pytest

from withme_tui.core.history.store import Store


@pytest.fixture
def store(home):
    opened = Store(home)
    yield opened
    opened.close()
