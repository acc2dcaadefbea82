import pytest

from withme_tui.core.documents.files import read_document


@pytest.fixture
def document(tmp_path):
    """Save a file and read it."""

    def run(name, content):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_document(path)

    return run


@pytest.fixture
def ticked(document):
    """What a file proposes: each text, after its strength or role where structure gives one."""

    def run(name, content):
        facts = [fact for fact in document(name, content).facts if fact.ticked]
        return [f"{f.strength or f.role}: {f.text}" if f.role else f.text for f in facts]

    return run
