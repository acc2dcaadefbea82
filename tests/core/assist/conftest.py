import pytest

from tests.llm_server import closed_port, server
from withme_tui.core.app.workspace import Workspace
from withme_tui.remote.llm import Client

__all__ = ["closed_port", "server"]


@pytest.fixture
def open_workspace(monkeypatch):
    """Opens a workspace with the settings as they then are, and closes it afterwards."""
    opened = []

    def open_one(**settings):
        for name, value in settings.items():
            monkeypatch.setenv(name, str(value))
        opened.append(Workspace(connect=Client))
        return opened[-1]

    yield open_one
    for workspace in opened:
        workspace.close()
