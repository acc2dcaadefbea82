from tests.spec_samples import FINISHED, WORLD, adding, changing, interview, said
from withme_tui.core.interview.subjects import with_subjects

INVOICES = ["Send the invoice.", "Number each invoice.", "Chase late invoices."]
OTHERS = ["It shows a map.", "It has a calendar."]


def subjects(state):
    return [statement.reading.subject for statement in state.live]


def wishes(*texts, **fields):
    return interview(*(said(n, "functions", text) for n, text in enumerate(texts)), **fields)


def test_a_thing_that_keeps_being_named_is_a_subject():
    assert subjects(wishes(*INVOICES, *OTHERS)) == ["Invoices"] * 3 + ["Features"] * 2


def test_a_line_about_the_same_thing_joins_it():
    def likeness(sentence, others):
        return [0.6 * ("bill" in sentence.words) for _ in others]

    state = wishes(*INVOICES, "Bill monthly.", *OTHERS)
    assert subjects(with_subjects(state, (), WORLD._replace(likeness=likeness)))[3] == "Invoices"


def test_a_topic_with_several_lines_is_a_subject():
    lines = [said(1, "functions", text).reread(facet="notifications.channel") for text in OTHERS]
    assert subjects(interview(*lines)) == ["Notifications"] * 2


def test_one_line_gets_no_heading_of_its_own():
    state = interview(said(1, "speed", "It starts at once."))
    assert subjects(state) == ["Non-functional requirements"]
    assert subjects(adding(state, said(2, "speed", "It never lags."))) == ["Performance"] * 2


def test_a_subject_that_somebody_gave_is_kept_and_what_qualifies_it_follows():
    given = said(1, "speed", "It starts at once.", subject="Launch", read_by="model")
    state = interview(given, said(2, "errors", "Except after an update.", about="S1"))
    assert subjects(state) == ["Launch", "Launch"]


def test_nothing_wanted_stands_under_out_of_scope():
    state = interview(said(1, "out_of_scope", "Fines", subject="Out of scope", read_by="document"))
    assert subjects(changing(state, "S1", role="requirement", strength="must")) == ["Features"]


def test_an_edit_of_a_finished_spec_moves_no_other_line():
    state = changing(wishes(*INVOICES, *OTHERS, completed_at=FINISHED), "S1", status="removed")
    state = adding(state, said(9, "functions", "Print an invoice."))
    assert subjects(state) == ["Invoices", "Invoices", "Features", "Features", "Invoices"]
