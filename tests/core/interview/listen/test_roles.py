"""A sentence takes its role and strength from its own words and its lead-in."""

import pytest

from tests.listening import filed, heard

QUESTIONS = [None, "problem", "out_of_scope", "never", "risks", "success", "records"]
OWN_WORDS = {
    "must": [
        "It must send a reminder after 14 days.",
        "it should send reminders",
        "Customers can pay by card.",
        "Plumbers mustn't change a sent invoice.",
        "It shouldn't take card payments.",
        "i dont need graphs i just need it to record each tag",
        "Buyers must be able to add an optional gift message.",
        "It must show the jobs that are due today.",
        "If a member forgets their password, send them a link.",
        "id love it to tell people when theres stuff ready",
        "I don't want anyone to see the prices.",
        "Staff must be able to list the orders that were lost last week.",
        "Each invoice has to be approved by hand.",
        "We need it to work at the moment the doors open.",
        "予約の前日に通知してほしいです。",
    ],
    "should": [
        "Ideally it works offline.",
        "Use the same colours as the van if possible.",
        "The page SHOULD load in two seconds.",
    ],
    "could": [
        "Dark mode would be nice.",
        "It would be great if it could read barcodes.",
        "A map is a nice to have.",
        "Optionally, the monitor may show a weekly chart.",
        "If there's time, add a calendar view.",
        "It might also send a weekly digest.",
        "Photos are not essential but I wouldn't mind them.",
        "Clients MAY send a request id.",
        "A leaderboard would be a bonus.",
        "Time permitting, we want a dark theme.",
    ],
    "exclusion": [
        "We don't need a phone app.",
        "dont need card payments or gps collars or owt like that",
        "Payroll is out of scope.",
        "Stock control can wait.",
        "We won't be taking deposits.",
        "It doesn't have to work offline.",
        "No need for user accounts.",
        "Reporting is not needed for the first version.",
        "Leave the loyalty scheme for later.",
        "Multi-currency isn't part of this project.",
        "We are not building an admin screen.",
        "ログイン機能は必要ありません。",
    ],
    "background": [
        "We write invoices by hand and lose them.",
        "Anyone can see my prices today and I hate it.",
        "When a job ends, the plumber forgets to invoice.",
        "At the moment I have to ring each of them.",
        "Currently customers can't pay online.",
        "Last week a van went to the wrong address.",
        "One year a member paid twice, and nobody noticed.",
        "Our old system crashes every Monday.",
        "I can never find anything.",
        "Right now anybody can delete a job, which is a nightmare.",
        "今は紙の台帳で管理しています。",
    ],
    "open": [
        "Can customers get a receipt by email?",
        "Not sure whether we need a login.",
        "No idea, the school would know.",
        "The price of a late return is still undecided.",
    ],
    "example": ["For example, a 3 kg parcel to Leeds costs 6 pounds."],
    "motive": ["Because people turn up at the wrong hall."],
}


def reading(statement):
    return statement.reading.strength or statement.role


@pytest.mark.parametrize(("expected", "text"), [(r, t) for r in OWN_WORDS for t in OWN_WORDS[r]])
def test_the_question_on_screen_does_not_change_what_the_words_say(expected, text):
    assert {facet: reading(filed(text, facet)) for facet in QUESTIONS} == dict.fromkeys(
        QUESTIONS, expected
    )


@pytest.mark.parametrize(
    "text",
    [
        "Payroll is not out of scope.",
        "Scrap the order if payment fails.",
        "Forget about the customer once they ask us to.",
        "Invoices are sent as PDF.",
        "The token is read-only.",
        "The board lists who is currently on shift.",
        "The callback takes the seconds waited so far.",
        "Customers can book a cab for later in the week.",
        "Members don't need a card to get in, they scan a code.",
        "The API returns 403 when a request is out of scope for its token.",
        "Just the diary and reminders.",
    ],
)
def test_only_plain_words_rule_a_whole_sentence_out(text):
    assert {filed(text, facet).role for facet in (None, "out_of_scope")} == {"requirement"}


def test_a_short_answer_is_what_its_question_makes_it():
    left_out = heard("Payroll. Stock control. It must print invoices.", "out_of_scope").said
    assert [s.role for s in left_out] == ["exclusion", "exclusion", "requirement"]
    assert filed("Payroll", "functions").role == "requirement"


def test_what_carries_on_an_exclusion_is_excluded_too():
    said = heard("We don't need payroll. Or stock control.").said
    assert [statement.role for statement in said] == ["exclusion", "exclusion"]


def test_an_order_given_as_what_must_never_happen_keeps_its_question():
    assert filed("Email the customer in the middle of the night.", "never").asked


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("## In scope\n- Quotes\n- Job sheets", ["must", "must"]),
        ("Out of scope:\n- Payroll\n\nIn scope:\n- Quotes", ["exclusion", "must"]),
        ("We don't need:\n- an app\n- card payments", ["exclusion", "exclusion"]),
        ("It would be nice if it could:\n- print labels", ["could"]),
        ("What we don't want to lose:\n- Customers can pay by cheque.", ["must"]),
        ("Deferred payments:\n- Customers can pay in three instalments.", ["must"]),
        ("## Could have\n- Members can upload a photo.", ["could"]),
        ("At the moment:\n- we use a whiteboard\n- jobs are phoned in", ["background"] * 2),
    ],
)
def test_a_lead_in_speaks_for_what_stands_under_it(text, expected):
    assert [reading(statement) for statement in heard(text).said] == expected


def test_a_guess_from_the_question_alone_is_marked_for_a_second_look():
    complaint = filed("Tents come back with parts broken.", "problem")
    assert complaint.role == "background" and complaint.reading.doubt
    assert not filed("It must list each tent's parts.", "problem").reading.doubt


@pytest.mark.parametrize("text", ["Delivery log kept 30 days.", "Secrets encrypted with KMS."])
def test_a_terse_rule_is_no_story_of_the_past(text):
    assert filed(text).role == "requirement"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It does not need to be pretty but it has to take deposits.", ["exclusion", "must"]),
        ("It must print the list, and it would be nice to have a chart.", ["must", "could"]),
        ("If there is budget left, managers can see a heat map.", ["could"]),
        ("A chart would be nice but I can live without it.", ["could"]),
        ("Staff must sign in, and they must not share a login.", ["must"]),
    ],
)
def test_a_sentence_with_two_strengths_is_two_statements_in_the_same_words(text, expected):
    said = heard(text).said
    assert [reading(statement) for statement in said] == expected
    assert " ".join(statement.text for statement in said).replace(",", "") == text.replace(",", "")


def test_a_list_of_bans_keeps_its_never_without_a_colon():
    said = heard("things it must never do\ndouble book a pitch\ntake money without asking").said
    assert [statement.lead_in for statement in said[1:]] == ["things it must never do:"] * 2


def test_a_few_words_are_ruled_out_by_the_sentence_after_them():
    assert [s.role for s in heard("Honey sales. Out of scope.", "functions").said] == [
        "exclusion"
    ] * 2


@pytest.mark.parametrize(
    "text",
    [
        "Our main database is MySQL.",
        "Most classrooms share a trolley of old laptops.",
        "The product is a Rails application.",
        "The warehouse has very poor mobile signal.",
    ],
)
def test_a_volunteered_description_of_what_exists_is_unsure_background(text):
    statement = filed(text)
    assert statement.role == "background" and statement.reading.doubt


@pytest.mark.parametrize(
    ("text", "facet", "roles"),
    [
        ("None. It is among ourselves.", "rules", ["background"]),
        ("Nothing, we have always managed.", "rules", ["background"]),
        ("None. It must work offline.", "rules", ["requirement"]),
        ("Members see their own dues. That is all.", "rules", ["requirement"]),
        ("Nothing, you have had it all from me.", "rules", []),
        ("It doesn't.", "money", []),
        ("Money? Each share costs 35 dollars.", "money", ["requirement"]),
        ("A supplier file crashed the worker at 3 GB.", "occasion", ["background"]),
    ],
)
def test_a_story_or_the_reason_for_a_none_is_no_requirement(text, facet, roles):
    assert [statement.role for statement in heard(text, facet).said] == roles


@pytest.mark.parametrize(
    ("text", "read_as"),
    [
        ("Out of scope: payroll. Members can swap shifts.", ["exclusion", "must"]),
        ("Nice to have: maps. It must work offline.", ["could", "must"]),
        ("Later: payroll. Stock control.", ["exclusion", "exclusion"]),
        ("Must have: a rota. Out of scope: payroll.", ["must", "exclusion"]),
    ],
)
def test_a_label_in_an_answer_ends_where_a_new_point_begins(text, read_as):
    assert [s.reading.strength or s.role for s in heard(text).said] == read_as
