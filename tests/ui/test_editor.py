import pytest

from withme_tui.ui.editor import command_words


@pytest.mark.parametrize(
    ("command", "is_windows", "words"),
    [
        (r'"C:\Program Files\Ed\ed.exe" --wait', True, [r"C:\Program Files\Ed\ed.exe", "--wait"]),
        (r"C:\Users\O'Neil\C#\ed.exe", True, [r"C:\Users\O'Neil\C#\ed.exe"]),
        (r'"\\server\tools\ed.exe" /d:"a b"', True, [r"\\server\tools\ed.exe", "/d:a b"]),
        (r"/opt/my\ editor -c 'set tw=72'", False, ["/opt/my editor", "-c", "set tw=72"]),
    ],
)
def test_an_editors_command_loses_its_quotes_and_keeps_its_path(command, is_windows, words):
    assert command_words(command, is_windows) == words
