from tests.player import Player
from tests.samples import rows
from withme_tui.core.assist.jobs import jobs_for
from withme_tui.core.assist.questions import is_draftable
from withme_tui.core.language.words import keywords


def guesses_were_right(project):
    """Answer each question with the hidden fact that shares the most words with it."""
    player, facts = Player(project["idea"]), list(project["hidden"])
    while facts and player.question.kind != "validation":
        if player.question.choices:
            player.choose(1)
            continue
        jobs = jobs_for(player.state, False, (), player.packs)
        ahead = {job.subject for job in jobs if job.turn > len(player.state.turns)}
        asked = set(keywords(player.question.text))
        facts.sort(key=lambda fact: -len(asked & set(keywords(fact))))
        player.say(facts.pop(0))
        if is_draftable(player.question):
            yield player.question.facet in ahead


def test_the_next_facet_is_usually_one_that_was_drafted_ahead():
    right = [hit for project in rows("projects.jsonl") for hit in guesses_were_right(project)]
    print(f"{sum(right)} of {len(right)}")
    assert sum(right) > 0.6 * len(right) > 0


def test_nothing_is_asked_before_anything_has_been_said():
    player = Player(idea=None)
    assert not list(jobs_for(player.state, True, (), player.packs))
