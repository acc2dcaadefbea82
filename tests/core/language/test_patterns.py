import importlib
import pkgutil

import pytest

import withme_tui.core
from withme_tui.core.language.cues import CueIndex
from withme_tui.core.language.patterns import Pattern
from withme_tui.core.language.sentence import read


@pytest.mark.parametrize(
    ("pattern", "fits", "does_not_fit"),
    [
        ("delete", "It deletes them", "It keeps them"),
        ("deleted", "It deleted them", "It deletes them"),
        ("=delete", "Delete them", "It deletes them"),
        ("will", "It will", "It is willing"),
        ("give-up|stop", "Give up", "Give it up"),
        ("time slot", "Time-slots", "In time, slots"),
        ("(a lot|most) of", "A lot of them", "A most"),
        ("^ (yes|thank you|,)+ $", "Yes, thank you!", "Yes, thank them"),
        ("^ the? @person will not $", "Nurses won't.", "Cats won't."),
        ("reserv*", "Reservations", "Preserve"),
        ("win+", "winning", "window"),
        ("# user", "forty users", "many users"),
        ("a _ app", "a built-in app", "an app"),
        ("only .. can", "Only the practice manager can", "Only the new practice manager can"),
        ("only ..4 can", "Only the new practice manager can", "Only me, who can"),
        ("only ... can", "Only me, the new practice manager, can", "Can only"),
        ("cat ?", "A cat?", "A cat."),
        ("+pay", "They pay", "They won't pay"),
        ("+pay", "They pay", 'It says "pay"'),
        ("~pay", "Nobody pays", "They pay"),
        ("run !if", "So run", "If so, run"),
        ("cat !>nap", "cat food", "cat nap"),
        ("!<the cat", "a cat", "the cat"),
        ("cat &@pet", "dog, then cat", "one cat"),
        ("within @seconds $", "within two seconds", "within 45 minutes"),
        ("@count @plural a day", "two hundred orders a day", "orders a day"),
        ("can not", "It cant", "It can"),
        ("^ n/a $", "N/A", "n/a yet"),
        ("予約 .. できる", "予約がすぐできる", "予約、できる"),
    ],
)
def test_a_pattern_fits_by_its_notation(pattern, fits, does_not_fit):
    built = Pattern(pattern, classes={"pet": "cat dog"})
    assert built.fits(read(fits))
    assert not built.fits(read(does_not_fit))


def test_a_match_quotes_the_persons_own_words():
    match = Pattern("want to {what: ...} $").first(read("We’d want to Book Rooms, fast."))
    assert (match.text, match["what"]) == ("want to Book Rooms, fast", "Book Rooms, fast")


def test_matches_are_as_long_as_they_can_be_and_do_not_overlap():
    found = Pattern("the? cat", "cat nap").find(read("The cat and a cat nap"))
    assert [match.text for match in found] == ["The cat", "cat nap"]


@pytest.mark.parametrize("pattern", ["(cat|dog", "cat)", "@nothing", "cat|", "{name: cat"])
def test_a_broken_pattern_is_named(pattern):
    with pytest.raises(ValueError, match="pattern"):
        Pattern(pattern).fits(read("cat"))


def test_every_pattern_declared_in_core_can_be_read():
    def declared(value):
        if isinstance(value, Pattern):
            yield value
        elif isinstance(value, dict | tuple | list):
            for inner in value.items() if isinstance(value, dict) else value:
                yield from declared(inner)

    modules = pkgutil.walk_packages(withme_tui.core.__path__, "withme_tui.core.")
    values = [
        value
        for module in modules
        for name, value in vars(importlib.import_module(module.name)).items()
        if not name.startswith("__")
    ]
    patterns = list(declared(values))
    assert len(patterns) > 50
    for pattern in patterns:
        pattern.fits(read("A sentence."))


@pytest.mark.parametrize(
    ("cue", "text", "typed"),
    [
        ("time slot", "The Time-Slots are full", "Time-Slots"),
        ("reserv*", "Take reservations", "reservations"),
        ("# user", "About 4,000 users", "4,000 users"),
        ("per _ basis", "on a per seat basis", "per seat basis"),
        ("# mb", "Up to 10MB", "10MB"),
        ("cannot edit", "They can't edit", "can't edit"),
        ("予約", "電話で予約します", "予約"),
        ("book", "Facebook", None),
    ],
)
def test_a_cue_is_found_where_it_was_typed(cue, text, typed):
    hits = CueIndex([("key", cue)]).find(read(text))
    assert [text[hit.start : hit.end] for hit in hits] == ([typed] if typed else [])
