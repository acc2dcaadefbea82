import re

import pytest

from tests.spec_samples import interview, said, turn
from withme_tui.core.spec.formats import render
from withme_tui.core.spec.model import build_spec
from withme_tui.core.spec.requirements import topics


def sentences(text, facet="functions", **fields):
    spec = build_spec(interview(said(1, facet, text, **fields)))
    return [each.sentence("MUST") for topic in topics(spec) for each in topic.requirements]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It should send 2 texts by 9.30.", "The system MUST send 2 texts by 9.30."),
        ("It should expire after 20 minutes.", "It MUST expire after 20 minutes."),
        ("The app shouldn’t crash.", "The system MUST NOT crash."),
        ("It must never delete a card.", "The system MUST never delete a card."),
        ("Documents must not leave the EU.", "Documents MUST NOT leave the EU."),
        ("Every finding has to quote its page.", "Every finding MUST quote its page."),
        ("iPads need to stay signed in", "iPads MUST stay signed in."),
        ("I want it to warn me.", "The system MUST warn me."),
        ("I'd like to see a preview.", "The system MUST let the user see a preview."),
        ("Only leads can approve refunds.", "The system MUST let only leads approve refunds."),
        ("Members can book 2 courts.", "Members MUST be able to book 2 courts."),
        ("No one should ever edit a log.", "The system MUST NOT let anyone edit a log."),
        ("Don't store card numbers.", "The system MUST NOT store card numbers."),
        ("My sister and I should get a text.", "My sister and I MUST get a text."),
        ("Send a receipt.", "The system MUST send a receipt."),
        ("If it fails then keep the file.", "If it fails, the system MUST keep the file."),
        ("If a row is bad, it must be kept.", "If a row is bad, it MUST be kept."),
        (
            "When A, B or C is late, it should warn us.",
            "When A, B or C is late, the system MUST warn us.",
        ),
        (
            "When I scan a book, it shows as lent.",
            "When I scan a book, the system MUST give this result: “it shows as lent”.",
        ),
    ],
)
def test_a_plain_rule_is_reworded(text, expected):
    assert sentences(text) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "It doesn't have to work offline.",
        "Users don't need to sign in.",
        "Staff no longer need to sign in.",
        "Guests rarely need to print.",
        "Staff shouldn't have to sign in.",
        "Nobody should have to wait.",
        "No booking should be lost.",
        "Only admins should delete things.",
        "Nothing should be sent at night.",
        "I don't think it should email anyone.",
        "It must not only list but also sort.",
        "A plain list should be fine.",
        "Files can be huge.",
        "Record numbers come from the till.",
        "It should keep " + "one box, " * 50,
        "If it takes 5 minutes, I’m happy.",
        "If possible, keep the old names.",
        "When Ann, Bo or Cy is away, the rota shifts.",
        "It should show <b>bold</b>.",
        "前日に通知してほしい。",
    ],
)
def test_anything_less_plain_is_only_quoted(text):
    assert sentences(text) == [""]


@pytest.mark.parametrize(
    ("facet", "text"),
    [
        ("platform", "I'm on a MacBook, often in a hotel."),
        ("platform", "The house is 150 metres off."),
        ("functions", "Reception does this by hand today."),
        ("functions", "Dark mode would be nice to have."),
        ("functions", "Should it print?"),
        ("records", "A wedding is about 4,000 files."),
        ("problem", "Staff have to retype everything."),
        ("why", "It should be fair, because people complain."),
        ("out_of_scope", "It should take payments one day."),
    ],
)
def test_context_is_not_dressed_as_a_requirement(facet, text):
    assert sentences(text, facet) == []


def test_a_correction_is_read_through_its_rewording():
    reworded = "It must keep 50 copies."
    assert sentences("Make that 50.", rewording=reworded) == ["The system MUST keep 50 copies."]


def test_an_item_is_read_together_with_the_line_that_opens_its_list():
    assert sentences("track him", asked="It must never:") == ["The system MUST never track him."]
    assert sentences("send an email", asked="Things to avoid:") == [""]


def test_a_hedged_statement_binds_nobody():
    assert sentences("It should print labels.", hedged=True) == []


@pytest.mark.parametrize("text", ["Send the wrong invoice.", "When two book, both get the slot."])
def test_what_must_never_happen_is_not_turned_into_an_order(text):
    assert sentences(text, "never") == [""]


@pytest.mark.parametrize("format_name", ["markdown", "spec-kit", "kiro", "openspec"])
@pytest.mark.parametrize("first_typed", ["send an email", "send a fax"])
def test_a_list_item_keeps_the_line_that_forbids_it_even_when_edited(first_typed, format_name):
    answer = f"It must never:\n- delete the card\n- {first_typed}"
    state = interview(said(1, "functions", "send an email"), turns=(turn(1, answer),))
    lines = [line for line in render(state, format_name).splitlines() if "send an email" in line]
    assert lines
    assert all(re.search("never:? (to )?“?send an email", line) for line in lines)
