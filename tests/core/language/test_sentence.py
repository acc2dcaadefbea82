import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from withme_tui.core.language.patterns import Pattern
from withme_tui.core.language.sentence import read


@pytest.mark.parametrize(
    "typed",
    """C++ C# #fff --write -5 n/a ~/notes/todo.md ./run.sh C:\\data .env https://example.org/a?b=1
    e-mail 4,000 £40 10% sam@example.org `rm_-rf`""".split(),
)
def test_a_name_or_a_piece_of_code_stays_one_token(typed):
    assert [token.text for token in read(f"Use {typed}, please.").tokens][1:3] == [typed, ","]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("id love it", "i would love it"),
        ("the id is unique", "the id is unique"),
        ("Im sure no one’s late", "i am sure nobody is late"),
        ("ＣＳＶ won’t do", "csv will not do"),
    ],
)
def test_words_are_spelled_out(text, words):
    assert " ".join(read(text).words) == words


def test_what_is_quoted_is_flagged_and_denies_nothing():
    sentence = read('It shows "not found" or `no match`.')
    assert [token.word for token in sentence.tokens if token.quoted] == ["not", "found", "no match"]
    assert not sentence.negated
    assert read('"It must not crash."').negated


@pytest.mark.parametrize(
    "clauses",
    [
        [("when", "When a payment fails"), ("", "the shop should keep the basket")],
        [("if", "If it fails"), ("", "we retry"), ("and", "and nobody is told")],
        [("", "Remind users"), ("who", "who haven't paid"), ("unless", "unless they are staff")],
        [("", "Staff and guests can book rooms and desks")],
        [("", "Guests who have not paid get a reminder")],
        [("", "Lock the account after three failed attempts")],
        [("", "After lunch the doors are open")],
        [("", "Nobody but the author can edit")],
        [("", "It stores drafts"), ("so", "so that nothing is lost")],
        [("", "カード決済は不要ですが"), ("but", "予約は必要です")],
    ],
)
def test_clauses_are_cut_at_their_links(clauses):
    joint = "、" if read(clauses[0][1]).is_unspaced else ", "
    found = read(joint.join(text for _, text in clauses) + ".").clauses
    assert [(clause.link, clause.text) for clause in found] == clauses


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        (
            "The manager should be able to cancel a booking.",
            ("manager", "should", "cancel", "booking"),
        ),
        ("It has to run on Linux.", ("it", "have to", "run", "")),
        ("We'd like to export the ledger as CSV.", ("we", "want", "export", "ledger")),
        ("The system shall log errors.", ("system", "must", "log", "errors")),
        ("Audit logs get wiped.", ("audit logs", "", "get", "wiped")),
        (
            "The manager, who is not technical, approves refunds.",
            ("manager", "", "approve", "refunds"),
        ),
        ("Order history", ("", "", "order", "history")),
    ],
)
def test_a_clause_knows_who_does_what(text, parts):
    main = read(text).main
    assert (main.actor, main.modal, main.verb, main.object) == parts


def test_a_second_verb_keeps_its_subject():
    second = read("Staff can't delete orders but can cancel them.").clauses[1]
    assert (second.actor, second.verb, second.negated) == ("staff", "cancel", False)


@pytest.mark.parametrize(
    ("text", "is_past", "is_imperative"),
    [
        ("We used to keep a paper diary.", True, False),
        ("Last week a van went missing.", True, False),
        ("Drafts are deleted.", False, False),
        ("Never email at night.", False, True),
        ("Winnow the list.", False, True),
    ],
)
def test_a_story_is_told_from_an_order(text, is_past, is_imperative):
    assert (read(text).main.is_past, read(text).main.is_imperative) == (is_past, is_imperative)


@pytest.mark.parametrize(
    ("text", "is_question", "is_fragment"),
    [
        ("can we export it", True, False),
        ("Why?", True, True),
        ('It asks "Are you sure?"', False, False),
        ("Under two seconds at peak", False, True),
        ("Yes, it should send them.", False, True),
        ("Must still compile.", False, False),
        ("Runs on one Raspberry Pi.", False, False),
        ("The screen dims after 30 seconds.", False, False),
        ("Prices on the site include VAT.", False, False),
        ("Status page for our public API.", False, True),
        ("", False, True),
    ],
)
def test_questions_and_fragments_are_recognised(text, is_question, is_fragment):
    assert (read(text).is_question, read(text).is_fragment) == (is_question, is_fragment)


PIECES = """no not nobody but and or if who that which so only without can't id is to the it staff
can book books needed yes , . : ; ( ) " ` ' ? - 5 £4 more than 予約 ない 、 不 😀 ｶﾞ İ ½""".split()
ANYTHING = Pattern("{before: ...} +_ ,? @number? {after: ...} $")


@settings(deadline=None)
@given(st.lists(st.sampled_from([*PIECES, ""]), max_size=12), st.sampled_from([" ", ""]))
def test_every_part_of_any_text_points_back_into_it(pieces, joint):
    text = joint.join(pieces)
    sentence = read(text)
    assert "".join(token.text for token in sentence.tokens).replace(" ", "") == text.replace(
        " ", ""
    )
    for part in (*sentence.tokens, *sentence.clauses, *ANYTHING.find(sentence)):
        assert text[part.start : part.end] == part.text
    if sentence.words:
        assert [t for clause in sentence.clauses for t in clause.tokens] == list(sentence.tokens)
