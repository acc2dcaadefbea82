"""What is kept, and what is set aside."""

import pytest

from tests.listening import heard
from tests.player import Player
from tests.samples import rows
from withme_tui.core.interview.listen.noise import counted_words
from withme_tui.core.language.sentence import read

LABELS = {"skipped": "skip", "none": "none no"}
REMARKS = {
    "finish": [
        "That will do for now, please write it up.",
        "ok thats enough questions",
        "Just give me the spec",
        "can we wrap this up",
        "I think we're done here.",
        "I think that's everything, thank you.",
        "Go ahead and write the spec now please",
        "I've had enough, let's finish",
    ],
    "progress": [
        "how many more of these are there?",
        "How many more?",
        "Is this going to take much longer?",
        "are we nearly done",
        "how many questions are left?",
        "How long will this take?",
    ],
    "said_before": [
        "Said that.",
        "You asked that already",
        "You already asked me about the deposit.",
        "I just told you",
        "didnt we cover this",
        "This is the same question again.",
        "You're repeating yourself.",
        "Already answered above.",
    ],
    "off_topic": [
        "Wrong topic, you keep asking me sales questions.",
        "It's not a bug, it's a new feature.",
        "That's not relevant to what I'm building.",
        "What has that got to do with anything?",
        "This question doesn't apply to my project at all",
        "You're on the wrong track.",
        "Why are you asking me about shipping?",
    ],
    "recommend": [
        "What do you recommend?",
        "Hmm, what would you advise here?",
        "Which would you pick?",
        "any suggestions?",
        "What do most people do?",
        "whats the best option",
        "What database would you recommend?",
        "I don't know, what do you think?",
    ],
    "courtesy": [
        "Good question, you're doing a great job so far.",
        "Thanks, this is really helpful.",
        "Sorry, I'm rambling.",
        "Does that make sense?",
        "Hi there!",
        "Ooh, good one.",
        "I like these questions.",
        "Sorry for the slow reply",
        "hang on, let me think",
    ],
}
LOOK_ALIKES = [
    "The client presses Looks good to approve a proof.",
    "Hide the name, but let me still see who it was.",
    "Let me know when it is ready.",
    "Let me pause it.",
    "It should recommend a dinner from what is in the fridge.",
    "Show how many questions are left.",
    "Moderators can move a post that is in the wrong topic.",
    "Wrap up each call with a short summary.",
    "Warn the tenant if someone has asked that already.",
    'If the caller types "you already asked me that", hand over to a human.',
    "if they book two pitches the second one is half price",
    "You choose a seat first",
    "Statuses are open, in progress, done",
    "Send a thank you to each volunteer.",
    "Generate the spec sheet for each product.",
    "It should ask how many more they want.",
    "Repeat the question until they get it right.",
    "Buttons for yes, no, not sure",
    "sqlx",
    "#fff",
    "zsh hmrc",
    "flagsweep . then flagsweep . --write",
]
MISREAD = {
    ";lkj;lkj",
    "12345 67890 qwerty",
    "xcvb nm,",
    "qwrtp",
    "Ooh, I'd need to check with Sandra",
}


def _labelled():
    for row in rows("replies.jsonl"):
        marks = [pytest.mark.xfail(strict=True)] * (row["text"] in MISREAD)
        yield pytest.param(row["text"], row["label"], marks=marks)


@pytest.mark.parametrize(("text", "label"), list(_labelled()))
def test_each_kind_of_reply_is_told_from_the_others(text, label):
    result = heard(text, "rules")
    if label in ("statement", "noise"):
        assert bool(result.said) == (label == "statement") and not result.remarks - {"courtesy"}
    else:
        assert not result.said and result.remarks & set(LABELS.get(label, label).split())


@pytest.mark.parametrize(("kind", "text"), [(k, text) for k in REMARKS for text in REMARKS[k]])
def test_a_remark_to_the_interviewer_is_set_aside(kind, text):
    result = heard(text, "records")
    assert not result.said and kind in result.remarks
    assert ", ".join(aside.text for aside in result.state.asides) == text


@pytest.mark.parametrize("text", LOOK_ALIKES)
def test_what_only_sounds_like_a_remark_or_noise_is_kept_whole(text):
    assert [statement.text for statement in heard(text, "functions").said] == [text]


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        (
            "One monorepo, Go and Python. You already asked me about that.",
            "One monorepo, Go and Python.",
        ),
        ("per goat per day plus fencing like i said", "per goat per day plus fencing"),
        ("just the invoices going to xero, i just said", "just the invoices going to xero"),
        ("Wrong topic, I sell cakes.", "I sell cakes."),
        ("Good question, about 50 a day", "about 50 a day"),
        ("It must work offline, and that's enough questions.", "It must work offline"),
        ("No idea, maybe 50 a day", "No idea, maybe 50 a day"),
    ],
)
def test_an_answer_that_shares_a_turn_with_a_remark_is_kept(text, kept):
    assert [statement.text for statement in heard(text, "records").said] == [kept]


def test_list_items_are_never_remarks():
    items = ["pass", "fail", "skip", "unknown", "n/a", "Help", "thanks", "asdf"]
    said = heard("Statuses:\n" + "".join(f"- {item}\n" for item in items), "records").said
    assert [(s.lead_in, s.text) for s in said] == [("Statuses:", item) for item in items]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Staff can log in.", "Staff can log out."),
        ("The alarm is at 5 degrees.", "The alarm is at -5 degrees."),
        ("It needs a client for C.", "It needs a client for C++."),
        ("Customer:\n- phone", "Supplier:\n- phone"),
    ],
)
def test_only_the_very_same_words_under_the_same_lead_in_are_a_repeat(first, second):
    player = Player()
    for text in (first, second, first):
        player.note(text)
    assert len(player.state.statements) == 3
    assert [aside.kind for aside in player.state.asides] == ["repeat"]


@pytest.mark.parametrize(
    "text", ["blah blah", "asdf jkl; qwer", "the cat sat " * 9, "...", "あああ"]
)
def test_gibberish_is_set_aside(text):
    assert {aside.kind for aside in heard(text, "records").state.asides} == {"noise"}


def test_padding_counts_for_nothing():
    assert counted_words(read("It must be very very very very very very fast, blah blah.")) == 7


def test_the_ideas_own_words_are_never_mere_conversation():
    assert (
        Player("A tracker for the questions in a pub quiz")
        .say("Repeat this question twice")
        .live[1:]
    )


@pytest.mark.parametrize(
    ("text", "restates"),
    [("Invoices to Xero, like I said", "S2"), ("Invoices to Sage, like I said", "")],
)
def test_as_i_said_is_believed_only_when_nothing_in_it_is_new(text, restates):
    player = Player()
    player.note("It must send the invoices to Xero.")
    assert player.note(text).live[-1].reading.restates == restates
