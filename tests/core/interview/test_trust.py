"""Things that made people who were interviewed lose patience."""

import pytest

from tests.player import Player
from withme_tui.core.interview.titles import title_of
from withme_tui.core.language.sentences import sentences
from withme_tui.core.spec.gaps import assumptions
from withme_tui.core.spec.wording import Wording

SHRUG = "I have no preference."
SHOP = "I have a small gift shop and I want to sell my candles and cards online"


def at(facet, idea, **settings):
    player = Player(idea, **{"depth": "thorough"} | settings)
    player.play(SHRUG, until=lambda question: question.facet == facet)
    assert player.question.facet == facet
    return player


def texts_asked(player):
    before = len(player.asked)
    player.play(SHRUG)
    return [question.text for question in player.asked[before:]]


def test_a_verb_later_in_a_list_is_not_given_to_whoever_was_named_last():
    player = Player("A web app to collect ideas, let customers vote on them, publish a roadmap")
    assert not [text for text in texts_asked(player) if "publish a roadmap" in text]


def test_a_feature_that_the_person_denies_is_not_asked_about_again():
    player = Player("A site where customers can publish reports.")
    player.say("Customers don't publish anything, we do.")
    asked = [text for text in texts_asked(player) if "Which is right" not in text]
    assert not [text for text in asked if "publish reports" in text]


def test_a_plumbers_boilers_do_not_turn_the_website_into_a_device():
    player = Player("need a website for my plumbing business")
    player.say("List of what I do. Boilers, leaks, thermostats, sensors. Few photos.")
    asked = " ".join(texts_asked(player))
    assert "device get" not in asked and "filter photos" not in asked


def test_one_word_in_passing_earns_only_a_few_questions():
    player = Player("I want something for our walking group.")
    player.note("Someone has to chase people and send them a nudge.")
    player.play(SHRUG)
    assert 0 < sum(question.facet.startswith("chasing.") for question in player.asked) <= 3


def test_how_many_is_asked_once_whichever_topics_are_awake():
    player = Player("Chasing renewals for our club membership.", depth="thorough")
    player.play(SHRUG)
    sizes = [q for q in player.asked if q.facet in ("chasing.size", "membership.size", "volume")]
    assert len(sizes) == 1


def test_one_treasurer_is_not_made_several():
    player = Player("I want something for our walking group.", depth="thorough")
    player.note("The treasurer will use it.")
    player.note("It also matters to our secretary.")
    asked = " ".join(texts_asked(player))
    assert "the secretary" in asked and "treasurers" not in asked and "secretaries" not in asked


@pytest.mark.parametrize(
    "remark",
    [
        "That's the third time, dear",
        "For the fifth time, they don't.",
        "Because you just asked me what kinds there are!",
        "You haven't listed anything.",
        "Is that the sort of thing?",
        "The flags above.",
        "The button I mentioned.",
        "It doesn't.",
    ],
)
def test_a_remark_to_the_interviewer_is_no_requirement(remark):
    player = Player()
    player.say(remark)
    assert len(player.texts) == 1


@pytest.mark.parametrize("puzzled", ["Which ones do you mean?", "A result of what? Sorry"])
def test_a_puzzled_reply_is_explained_to(puzzled):
    player = Player()
    question = player.question
    assert player.say(puzzled).question == question and player.state.notices


def in_conflict():
    player = Player()
    player.note("Uploads are capped at 25 MB.")
    player.note("People will upload 2 GB files.")
    assert player.question.kind == "conflict"
    return player


@pytest.mark.parametrize(
    "reply", ["Well both, they've nothing to do with each other", "These don't conflict."]
)
def test_both_is_understood_in_plain_words(reply):
    player = in_conflict()
    assert not player.say(reply).open_conflicts and len(player.texts) == 3


def test_what_follows_a_choice_is_kept():
    player = in_conflict()
    player.say("The later one. They are scans of old maps.")
    assert player.texts[1:] == ["People will upload 2 GB files.", "They are scans of old maps."]


def test_a_change_of_mind_in_passing_is_set_against_what_it_reverses():
    player = Player(SHOP)
    player.note("Customers must make an account before they buy, so I get their emails.")
    player.note("Actually, I hate making accounts, so no accounts, let them check out as a guest.")
    assert [conflict.statements for conflict in player.state.conflicts] == [("S2", "S3")]


@pytest.mark.parametrize(
    ("answer", "left"),
    [
        ("Cream with gold buttons. No, sage green buttons.", ["Cream with sage green buttons."]),
        ("The dates. Or the council figures. No, the dates", ["The dates.", "No, the dates"]),
    ],
)
def test_a_second_thought_replaces_only_what_it_is_about(answer, left):
    player = at("priority", SHOP)
    player.say(answer)
    assert [statement.quotation for statement in player.state.live[1:]] == left


@pytest.mark.parametrize(
    ("asked", "answer", "settled"),
    [
        ("success", "2TB in under 10 min on NVMe.", "speed"),
        ("risks", "And we haven't really got any money", "budget"),
        ("priority", "Want it up by November for Christmas.", "deadline"),
    ],
)
def test_a_figure_given_for_another_question_is_not_asked_for(asked, answer, settled):
    player = at(asked, "I want a thing for our group.")
    player.say(answer)
    assert settled in player.state.live[-1].reading.settles


def test_a_safety_limit_is_no_speed():
    player = Player()
    player.note("The pump must never run more than 30 seconds, I flooded the bench once.")
    assert player.state.live[-1].general_facet == "never"


def test_a_short_answer_with_an_afterthought_keeps_its_question():
    player = at("upkeep", "I want a thing for our group.")
    question = player.question.text
    assert player.say("My deputy, and he will have a quiet word").live[-1].asked == question


def test_a_japanese_quotation_is_not_cut_in_two():
    said = "備品がゼロになって、「今誰が持ってる？」と私に聞かれなくなることです。"
    assert sentences(f"{said}以上です。") == [said, "以上です。"]


@pytest.mark.parametrize(
    ("idea", "title"),
    [
        ("cli to dedupe files", "CLI to dedupe files"),
        (
            "A Python library that diffs two Parquet datasets by primary key and reports the rows",
            "Python library that diffs two Parquet datasets",
        ),
        ("A fast, simple web app", "Fast, simple web app"),
        ("Excelの管理が大変なので、貸出がわかるアプリがほしいです", "貸出がわかるアプリ"),
    ],
)
def test_a_title_reads_as_one(idea, title):
    assert title_of(idea) == title


@pytest.mark.parametrize(
    ("earlier", "asked", "answer"),
    [
        ("It does not run on Windows.", "out_of_scope", "GUI, image matching, Windows."),
        ("I go to the cash and carry.", "out_of_scope", "Payments."),
        ("The owner can change the photos.", "never", "Change anything."),
        ("It is for a bakery.", "volume", "Fifty. Eighty in December."),
    ],
)
def test_a_bare_answer_holds_only_for_its_own_question(earlier, asked, answer):
    player = Player("I want a thing for our group.", depth="thorough")
    player.note(earlier)
    player.play(SHRUG, until=lambda question: question.facet == asked)
    assert not player.say(answer).conflicts


def test_a_wanted_feature_that_is_then_put_out_of_scope_is_a_conflict():
    player = Player("I want a thing for our group.", depth="thorough")
    player.note("Members make card payments.")
    player.play(SHRUG, until=lambda question: question.facet == "out_of_scope")
    assert player.say("Card payments.").conflicts


@pytest.mark.parametrize(
    ("mention", "pack", "protest"),
    [
        ("We take turns on a rota.", "rota", "It is not shifts, she is our mum."),
        ("Some of it is paid by Stripe.", "payments", "It takes no payments."),
        ("Show what is due back and who borrowed it.", "lending", "We do not lend anything."),
        ("It has a login for the user account.", "accounts", "No login, it is a script."),
        ("We take turns on a rota.", "rota", "Wrong topic, I think."),
        ("We take turns on a rota.", "rota", "By rota I meant the list of songs."),
    ],
)
def test_a_topic_that_is_denied_on_the_way_is_dropped(mention, pack, protest):
    player = Player("I want a thing for our group.", depth="thorough")
    player.note(mention)
    player.play(SHRUG, until=lambda q: q.facet.startswith(f"{pack}.") and q.dimension != "quality")
    before = len(player.asked)
    player.say(protest)
    assert not [s for s in player.state.live[2:] if s.facet.startswith(f"{pack}.")]
    player.play(SHRUG)
    assert sum(q.facet.startswith(f"{pack}.") for q in player.asked[before:]) == 1


def test_a_plain_no_to_one_question_keeps_its_topic():
    player = at("booking.cancellation", "A booking system for our hall.")
    player.say("We do not give refunds.")
    assert player.state.live[-1].facet == "booking.cancellation"
    assert next(t.weight for t in player.state.topics if t.pack == "booking") == 1


def test_what_is_wanted_after_a_list_of_exclusions_is_not_excluded():
    player = at("out_of_scope", "I want a thing for our group.")
    player.say("Her bills. My brother sorts those. Mum will tick off her own pills.")
    sections = [statement.reading.section for statement in player.state.live[1:]]
    assert sections == ["out_of_scope", "out_of_scope", "functional"]


def test_the_answer_after_a_denial_is_still_the_answer():
    player = at("property.details", "Something for a landlord to see which tenants paid rent.")
    player.say("They are plots, not properties. The number, the size and who has it.")
    assert player.state.live[-1].dimension == "data"


def test_a_clarification_is_never_spliced_into_a_denial():
    player = Player()
    player.note("The public shouldn't see it.")
    player.note("I meant everyone in the team, not the public.")
    assert player.state.statement("S2").status == "live"
    assert not [statement for statement in player.state.live if statement.rewording]


def test_words_at_a_conflict_say_what_they_replaced():
    player = in_conflict()
    player.say("Uploads are capped at 2 GB.")
    assert "25 MB" in " ".join(player.state.notices)


def test_words_at_a_conflict_never_take_away_a_sentence_that_says_much_else():
    player = Player()
    said = (
        "Members sign up for galas, offer lifts, see what they owe and upload files of up to 25 MB."
    )
    player.note(said)
    player.note("Members upload files of up to 2 GB.")
    assert player.question.kind == "conflict"
    player.say("Members upload files of up to 3 GB.")
    assert said in player.texts


def test_what_overrules_the_idea_becomes_the_idea():
    player = Player("A public diary.")
    player.note("The diary is private.")
    player.choose(2)
    assert [(s.text, s.facet) for s in player.state.live] == [("The diary is private.", "idea")]


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("We take 15% commission on each hire.", "Actually scrap the commission, shops hate it."),
        ("Renters get instant booking.", "Actually the shop approves each one, not instant."),
    ],
)
def test_a_reversal_with_a_reason_is_noticed(earlier, later):
    player = Player(SHOP)
    player.note(earlier)
    player.note(later)
    assert player.state.open_conflicts or earlier not in player.texts


def test_a_side_topic_that_is_ruled_out_is_neither_asked_about_nor_in_the_spec():
    player = Player("I want a thing for our group.")
    player.note("Some of it is paid by Stripe.")
    player.play(SHRUG, until=lambda question: question.facet.startswith("payments."))
    player.say(SHRUG)
    before = len(player.asked)
    player.note("No payments for now.")
    state = player.play(SHRUG)
    assert not [q for q in player.asked[before:] if q.facet.startswith("payments.")]
    assert "pay" not in " ".join(point.text for point in assumptions(state, Wording("en")))


def test_just_me_after_an_answer_stays_with_that_answer():
    player = at("website.sign_in", "A website for swapping seeds.")
    assert player.say("no login for customers. just me").live[-1].facet == "website.sign_in"


@pytest.mark.parametrize(("between", "is_raised"), [([], True), (["It exports CSV."], False)])
def test_a_faint_sign_of_conflict_counts_only_when_the_two_are_tied(between, is_raised):
    player = Player("I want a thing for our group.")
    earlier = "Bleep out swearing before it goes on air."
    later = "Nothing we broadcast should be bleeped or censored."
    for note in (earlier, *between, later):
        player.note(note)
    assert bool(player.state.conflicts) is is_raised


@pytest.mark.parametrize("answer", ["Not relevant, we are all local.", "By local I meant Leeds."])
def test_brushing_off_one_question_keeps_the_ideas_own_topic(answer):
    player = at("booking.time_zones", "A booking system for our hall.")
    player.say(answer)
    assert next(topic.weight for topic in player.state.topics if topic.pack == "booking") == 1
