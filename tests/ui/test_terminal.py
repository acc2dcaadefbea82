import pytest
from textual import events

from withme_tui.ui.terminal import PasteSafeParser

INPUT = "a\x1b[200~\x1b[31mred\x1b[0m\r\nline\x1b[201~\x1b[Ab\x1b[200~2\x1b[201~"


@pytest.mark.parametrize("size", [1, 2, 5, 7, len(INPUT)])
def test_a_paste_with_colour_codes_is_one_clean_paste_however_it_is_read(size):
    parser = PasteSafeParser()
    reads = [INPUT[start : start + size] for start in range(0, len(INPUT), size)]
    messages = [message for read in reads for message in parser.feed(read)]
    seen = [[m.text] if isinstance(m, events.Paste) else m.key for m in messages]
    assert seen == ["a", ["red\nline"], "up", "b", ["2"]]
