import tomllib
from pathlib import Path

import pytest

from withme_tui.core.interview.listen import framing
from withme_tui.core.language.frames import Shape
from withme_tui.core.packs.library import BASE, PackLibrary

TABLE = tomllib.loads(Path(framing.__file__).with_name("frames.toml").read_text("utf-8"))
BUILT_IN_CLASSES = """person object verb product plural number count year money size percent clock
seconds minutes days""".split()


@pytest.mark.parametrize(
    ("frame", "sentence", "fits"),
    [
        ("delete", "It deletes them", True),
        ("deleted", "It deletes them", False),
        ("only .. can", "Only the practice manager can", True),
        ("only .. can", "Only the new practice manager can", False),
        ("only .. can", "Only me, who can", False),
        ("only ... can", "Only me, the new practice manager, can", True),
        ("can ... only", "Only me, who can", False),
        ("^ the? @person will not $", "Nurses won't.", True),
        ("within @seconds", "within 45 minutes", False),
        ("@count @plural a day", "two hundred orders a day", True),
        ("run !if", "If so, run", False),
    ],
)
def test_a_frame_fits_by_its_notation(frame, sentence, fits):
    assert Shape(sentence, {}).fits(frame) == fits


def test_the_table_names_only_facets_and_classes_that_exist():
    assert set(TABLE) - {"classes", "acting"} <= set(PackLibrary().pack(BASE).facets)
    used = {
        option[1:]
        for name, keys in TABLE.items()
        for text in (*keys.get("says", ()), *keys.get("unless", ()), keys.get("words", ""))
        for option in text.replace("|", " ").replace("!", " ").replace("?", " ").split()
        if option.startswith("@") and name != "classes"
    }
    assert used - {*BUILT_IN_CLASSES} == set(TABLE["classes"])
