import time

import pytest

from withme_tui.core.app.workspace import Workspace


@pytest.fixture
def zone():
    """Set the time zone, which starts as UTC."""
    with pytest.MonkeyPatch.context() as patch:

        def move_to(name):
            patch.setenv("TZ", name)
            time.tzset()

        move_to("UTC")
        yield move_to
    time.tzset()


@pytest.fixture
def workspace(zone):
    with Workspace() as opened:
        yield opened
