"""What people say around their answers: chatter, protests, second thoughts and pasted briefs."""

import pytest

from tests.player import Player
from withme_tui.core.interview.listen.screening import screen
from withme_tui.core.interview.titles import title_of
from withme_tui.core.spec.model import build_spec
from withme_tui.core.spec.requirements import topics

BRIEF = """We need a kit loan system for the film department.

Must have:
- Students reserve kit two weeks ahead
- Overdue reminders by email

Nice to have:
- Damage photos

Won't have:
- Fines

It has to be live before September and we have about £8,000."""
ROTA = "I need a rota for our analysts."


def asked_about(facet, idea="I want a tool for our club."):
    player = Player(idea, depth="thorough")
    player.play("No preference", until=lambda question: question.facet == facet)
    assert player.question.facet == facet
    return player


def filed(player, text):
    return next(statement for statement in player.state.statements if statement.text == text)


@pytest.mark.parametrize(
    "remark",
    [
        "Sorry, I'm rambling.",
        "Does that make sense?",
        "Is that okay?",
        "Oh gosh, where do I start.",
        "Is this nearly finished?",
        "See the must-haves above.",
        "よろしくお願いします。",
    ],
)
def test_a_remark_about_the_conversation_is_no_statement(remark):
    player = Player()
    player.say(f"We miss six calls a day. {remark}")
    assert player.texts[1:] == ["We miss six calls a day."]


@pytest.mark.parametrize("item", ["Exactly-once.", "Exactly once.", "No-go."])
def test_a_term_that_starts_like_yes_or_no_is_kept(item):
    player = asked_about("out_of_scope")
    player.say(f"Payload transforms. {item}")
    assert item in player.texts


@pytest.mark.parametrize("answer", ["Dark green I think. You choose.", "Dark green. Like I said."])
def test_a_short_answer_keeps_its_question_whatever_follows_it(answer):
    player = asked_about("output")
    question = player.question
    player.say(answer)
    assert (player.state.live[-1].facet, player.state.live[-1].asked) == ("output", question.text)


def test_an_afterthought_stays_with_the_list_that_it_adds_to():
    player = asked_about("records")
    player.say("Name, amount and date. Oh and who gave it, so we can thank them.")
    assert {statement.facet for statement in player.state.live[1:]} == {"records"}


def test_a_reason_in_japanese_stays_with_its_answer():
    player = asked_about("speed", "塾の出欠を記録するアプリがほしいです。")
    player.say("1秒以内です。行列ができると困るので。")
    assert {statement.facet for statement in player.state.live[1:]} == {"speed"}


def test_naming_who_would_know_is_an_open_question_and_no_requirement():
    player = asked_about("integrations")
    player.say("Jira. You'd have to ask Priya.")
    assert player.texts[1:] == ["Jira."]
    assert filed(player, "You'd have to ask Priya.").status == "doubted"


def test_puzzling_over_a_word_of_the_question_gets_an_explanation():
    player = asked_about("out_of_scope")
    player.say("I don't follow. Out of scope?")
    assert (len(player.texts), player.question.facet) == (1, "out_of_scope")


def test_denying_a_topics_subject_drops_the_topic_and_keeps_the_rest():
    player = asked_about("rota.quicker", ROTA)
    player.say("Shifts? We don't have shifts. Fewer status meetings.")
    assert [(s.facet, s.text) for s in player.state.live[1:]] == [
        ("success", "Fewer status meetings.")
    ]
    assert "shift" not in player.state.live[-1].asked
    assert not [f for f in player.state.facets if f.id.startswith("rota.") and not f.times_asked]


def test_denying_a_detail_leaves_the_topic_awake():
    player = asked_about("rota.quicker", ROTA)
    player.say("We don't have time.")
    assert all(topic.weight for topic in player.state.topics)


@pytest.mark.parametrize(
    ("said", "pack"),
    [
        ("A board to see who's working on what.", "rota"),
        ("A relay that ingests GitHub events.", "data_pipeline"),
    ],
)
def test_a_passing_phrase_wakes_no_topic(said, pack):
    assert pack not in [topic.pack for topic in Player(said).state.topics]


@pytest.mark.parametrize(
    ("first", "then", "reading"),
    [
        (
            "Members see a weekly leaderboard.",
            "Hmm, and make the leaderboard monthly, not weekly.",
            "Members see a monthly leaderboard.",
        ),
        (
            "We have 45 members.",
            "Oh and I said 45 members but it's 60 now.",
            "We have 60 members.",
        ),
        ("", "One point per km. No wait, per mile.", "One point per mile."),
        ("", "The reminders, definitely. No, the booking.", "The booking."),
    ],
)
def test_a_change_of_mind_rewords_the_statement_and_shows_the_result(first, then, reading):
    player = Player()
    if first:
        player.note(first)
    player.note(then)
    assert [statement.quotation for statement in player.state.live[1:]] == [reading]
    assert f"Changed. It now reads: “{reading}”" in player.state.notices


@pytest.mark.parametrize(
    ("first", "then"),
    [
        ("Members see a weekly leaderboard.", "Make the newsletter monthly, not weekly."),
        ("It runs on phones.", "Sorry, on tablets too."),
    ],
)
def test_an_addition_replaces_nothing(first, then):
    player = Player()
    player.note(f"{first} {then}")
    assert player.texts[1:] == [first, then]


def test_forgetting_a_named_product_replaces_the_statement_about_it():
    player = Player()
    player.note("Pulled from Strava.")
    player.note(change := "Actually, forget Strava, people will type their runs in.")
    assert player.texts[1:] == [change]


def test_headings_of_little_words_are_told_apart():
    player = Player(BRIEF)
    assert filed(player, "Students reserve kit two weeks ahead").section == "functional"
    assert filed(player, "Damage photos").section == "functional"
    assert filed(player, "Fines").section == "out_of_scope"


def test_a_brief_is_not_asked_for_again():
    player = Player(BRIEF)
    assert {player.facet(f).status for f in ("deadline", "notifications.channel")} == {"settled"}


def test_a_nice_to_have_binds_nobody():
    spec = build_spec(Player(BRIEF).state)
    binding = [found.entry.text for topic in topics(spec) for found in topic.requirements]
    assert "Overdue reminders by email" in binding
    assert "Damage photos" not in binding


@pytest.mark.parametrize(
    ("idea", "title"),
    [
        (
            "I help at a food bank and they asked me to sort out something for tracking donations",
            "Tracking donations",
        ),
        (
            "We need an equipment checkout system for the university's film department.",
            "Equipment checkout system",
        ),
        ("出欠を記録するアプリがほしいです。", "出欠を記録するアプリ"),
    ],
)
def test_a_title_names_the_thing_wanted(idea, title):
    assert title_of(idea) == title


def test_a_timid_wish_is_the_idea():
    player = Player(
        "I groom dogs. I was sort of thinking maybe people could book online or something? "
        "My husband says I need an app."
    )
    assert player.state.title == "People could book online"


def test_what_is_scrapped_goes_out_of_scope_whatever_was_asked():
    player = asked_about("problem")
    player.say("Actually, you know what, scrap the points. Just rank by total miles.")
    assert [s.reading.section for s in player.state.live[1:]] == ["out_of_scope", "functional"]


@pytest.mark.parametrize("words", ["Scrap the leaderboard.", "Actually, drop the leaderboard."])
def test_what_still_mentions_a_scrapped_thing_is_put_to_the_person(words):
    player = Player("An app for our running club.")
    kept = "Members log each run with its date and distance."
    player.note(f"{kept} A weekly leaderboard ranks members by their total distance.")
    assert "rewards" in {topic.pack for topic in player.state.topics if topic.weight}

    player.note(words)
    assert player.question.kind == "conflict" and "weekly leaderboard" in player.question.text
    player.choose(2)

    assert player.texts[1:] == [kept, words]
    assert "rewards" not in {topic.pack for topic in player.state.topics if topic.weight}


def test_a_letters_greetings_are_neither_its_idea_nor_its_requirements():
    player = Player("Hi! Hope you're well. Our clinic wants an intake tool.\nBest regards, Dana")
    assert player.texts == ["Our clinic wants an intake tool."]
    assert player.state.title == "Intake tool"


@pytest.mark.parametrize(
    "heading", ["Not in this phase:", "## Exclusions", "Things we don't need:", "For later:"]
)
def test_any_heading_that_rules_things_out_puts_them_out_of_scope(heading):
    player = Player(f"I want an intake tool.\n\n{heading}\n* Appointment booking")
    assert filed(player, "Appointment booking").facet == "out_of_scope"
    assert "booking" not in [topic.pack for topic in player.state.topics]


def test_listed_features_stay_features_whatever_they_mention():
    item = "Reception sees who has not finished"
    player = Player(f"I want an intake tool.\n\nWhat it should do:\n* {item}")
    assert filed(player, item).section == "functional"


def test_a_briefs_open_questions_stay_open():
    player = Player("I want an intake tool.\n\nOpen questions:\n* Do we need Spanish?")
    assert player.texts == ["I want an intake tool."]
    assert build_spec(player.state).open_questions[0].quotes[0].text == "Do we need Spanish?"


def test_a_firm_second_thought_withdraws_the_sentence_before_it():
    player = Player()
    player.note("Search by name. Actually no, browse by who wrote it.")
    assert player.texts[1:] == ["Actually no, browse by who wrote it."]


def test_a_second_thought_does_not_withdraw_a_whole_list():
    player = Player()
    player.note("Name, phone and date. Actually no, just whatever fits on a card.")
    assert "Name, phone and date." in player.texts


def test_saying_who_might_know_is_no_requirement():
    player = asked_about("integrations")
    player.say("HR might know.")
    assert (player.texts[1:], player.facet("integrations").status) == ([], "unknown")


def test_a_none_is_kept_beside_the_reason_for_it():
    player = asked_about("integrations")
    player.say("Nothing. It's one page.")
    assert player.texts[1:] == ["Nothing.", "It's one page."]
    assert player.state.live[1].asked


def test_a_timid_answer_is_not_taken_for_an_echo():
    kept, _ = screen("Most of the time? I don't mind much.", "Is nine times in ten enough?", [])
    assert kept[0].text == "Most of the time?"


def test_a_casual_yes_confirms_a_hedge_and_is_no_requirement():
    player = Player()
    player.note("Send a nudge maybe.")
    player.play("No preference", until=lambda question: question.facet == "check:hedge")
    player.say("Go on then, yes.")
    assert [(s.text, s.hedged) for s in player.state.live[1:]] == [("Send a nudge maybe.", False)]
