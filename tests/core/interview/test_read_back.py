from tests.spec_samples import changing, full, interview, said
from withme_tui.core.interview import read_back
from withme_tui.core.model.proposals import Proposal
from withme_tui.core.spec.formats import render


def test_it_lists_everything_as_it_will_be_exported():
    state = full()
    lines = read_back.lines(state)
    assert sorted(name for line in lines for name in line.statements) == sorted(
        statement.id for statement in state.live
    )
    assert all(line.text in render(state, "markdown") for line in lines)
    assert (lines[-1].id, lines[-1].role, lines[-1].statements) == ("backups", "open", ())


def test_doubtful_lines_come_first_until_the_person_has_ruled():
    state = changing(full(), "S3", doubt="It may be a wish.")
    assert read_back.lines(state)[0].id == "S3"
    assert read_back.in_order(state)[0].id == "R1"
    assert read_back.lines(changing(state, "S3", read_by="person"))[0].id == "R1"


def test_what_is_proposed_stands_once_in_place_of_the_line():
    state = interview(said(1, "functions", "email, sms too"), said(2, "functions", "It prints."))
    wording = {"statements": ("S1",), "quotes": ("email, sms too",), "role": "requirement"}
    proposals = (
        Proposal(id="P1", kind="requirement", text="It sends email.", **wording),
        Proposal(id="P2", kind="requirement", text="It texts by SMS.", **wording),
        Proposal(id="P3", kind="fact", statements=(), quotes=(), text="Uses Go.", source="go.mod"),
    )
    shown = read_back.lines(state.but(proposals=proposals))
    assert [(line.id, line.text, [p.id for p in line.proposals]) for line in shown] == [
        ("R1", "It sends email.", ["P1"]),
        ("R2", "It prints.", []),
        ("P2", "It texts by SMS.", ["P2"]),
        ("P3", "Uses Go.", ["P3"]),
    ]
