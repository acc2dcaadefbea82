import pytest

from withme_tui.core.references.gather import gather


@pytest.fixture
def project(tmp_path):
    """Write files into a folder called shop, and return the folder."""

    def write(files):
        for name, content in files.items():
            path = tmp_path / "shop" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / "shop"

    return write


@pytest.fixture
def read(project):
    """The facts and then the problems that one file gives, as text."""

    def run(name, content):
        found = gather([str(project({name: content}) / name)], None)
        return [fact.text for fact in found.facts] + list(found.problems)

    return run
