"""Questions that the person's own words raise: vague terms, unexplained nouns, bare rules."""

import re
from collections.abc import Iterator, Sequence

from withme_tui.core.interview import phrases
from withme_tui.core.interview.ask.vagueness import VAGUE_TERMS, vague_terms
from withme_tui.core.interview.ask.wording import describing
from withme_tui.core.interview.phrases import Phrase
from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.language.clean import shorten
from withme_tui.core.language.nouns import mentions
from withme_tui.core.language.signals import is_demand, is_rule, is_when_then
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.questions import FollowUp, Question, QuestionKind
from withme_tui.core.model.statements import Statement

_QUOTE_LENGTH = 110
_MOST_OF_A_KIND = {"vague": 6, "actor": 3, "object": 2, "rule": 2, "detail": 2}
_RULE = Phrase(
    "Can you give a real example of that rule, with the result you would expect?",
    "そのルールの具体例と、期待する結果を教えていただけますか？",
)
_RULE_WHY = Phrase(
    "A worked example shows what a rule means, and becomes a test that the result must pass.",
    "具体例があるとルールの意味がはっきりし、そのまま受け入れ条件になります。",
)
_ACTOR = "What will {} need from it?"
_ACTOR_WHY = "Each kind of person tends to need their own screens, messages or permissions."
_ACTOR_IDEAS = ("nothing, they never touch it", "only to get a message", "to see their own records")
_OBJECT = "What details does each {} need?"
_OBJECT_WHY = "Each detail becomes a field, and whatever is left out is hard to collect later."
_OBJECT_IDEAS = ("a name, a date and a status", "who made it, and when")
_SYSTEM = Phrase(
    "What should pass between it and {name}?", "{name}とは、どんな情報をやり取りしますか？"
)
_SYSTEM_WHY = Phrase(
    "Reading from a system is a smaller job than writing to it or keeping the two in step.",
    "読み取るだけか、書き込むかで、作業量が大きく変わります。",
)
_PROPER_NAME = re.compile(
    r"(?<=[a-z] )[A-Z][A-Za-z]{2,}(?: [A-Z][a-z]+)?|^[A-Z][A-Za-z]{2,}(?=\.?$)"
)
_EXCHANGE = re.compile(
    r"(?i)\b(?:send|read|pull|push|import|export|sync|cop[yi]|fetch|get|for|no|not)\w*\b"
)
_LISTS_DETAILS = re.compile(r"\b(?:each|every|has|have|with|includes?|contains?)\b.*,")


def with_follow_ups(state: Interview, fresh: Sequence[Statement], world: Surroundings) -> Interview:
    """Add what fresh statements raise, and close what they explain or what is no longer said."""
    follow_ups = {
        f.id: f for f in state.follow_ups if state.statement(f.statement).status == "live"
    }
    wanted = {statement.id for statement in describing(state)}
    for statement in fresh:
        if statement.id not in wanted or statement.source:
            continue
        for raised in _raised(statement, state.language):
            if known := follow_ups.get(raised.id):
                follow_ups[raised.id] = known.but(answered=known.answered or raised.answered)
            elif _has_room(raised, list(follow_ups.values())):
                follow_ups[raised.id] = raised
        if statement.examples:
            for known in follow_ups.values():
                if known.reason == "vague" and known.statement != statement.id:
                    measured = known.facet in statement.reading.settles
                    follow_ups[known.id] = known.but(answered=known.answered or measured)
    return state.but(follow_ups=tuple(follow_ups.values()))


def question_for(follow_up: FollowUp, state: Interview, kind: QuestionKind) -> Question:
    """The follow-up as a question, with the statement that raised it."""
    language, subject = state.language, follow_up.named
    ideas: Sequence[str] = ()
    if follow_up.reason == "vague":
        term = VAGUE_TERMS[follow_up.id.split(":")[1]]
        wording, why = term.question.en, term.why.said(language)
        text, ideas = (
            term.question.said(language, term=subject),
            term.ideas.said(language).split("|"),
        )
    elif follow_up.reason == "actor":
        wording, why, ideas, text = _ACTOR, _ACTOR_WHY, _ACTOR_IDEAS, _ACTOR.format(subject)
    elif follow_up.reason == "object":
        wording, why, ideas, text = _OBJECT, _OBJECT_WHY, _OBJECT_IDEAS, _OBJECT.format(subject)
    elif follow_up.reason == "detail":
        wording, why = _SYSTEM.en, _SYSTEM_WHY.said(language)
        text = _SYSTEM.said(language, name=subject)
    else:
        wording, why, text = _RULE.en, _RULE_WHY.said(language), _RULE.said(language)
    quoted = shorten(state.statement(follow_up.statement).quotation, _QUOTE_LENGTH)
    return Question(
        text=text,
        kind=kind,
        dimension=follow_up.dimension,
        facet=follow_up.id,
        ideas=tuple(idea for idea in ideas if idea),
        reason=phrases.YOU_SAID.said(language, text=quoted),
        why=why,
        wording=wording.replace("{}", "{term}"),
        importance=follow_up.importance,
    )


def _named_system(text: str) -> str:
    """A product that a short answer names, without saying what is exchanged with it.

    >>> _named_system("It has to work with Salesforce."), _named_system("Send invoices to Xero.")
    ('Salesforce', '')
    """
    named = _PROPER_NAME.search(text)
    return named[0] if named and not _EXCHANGE.search(text) else ""


def _has_room(raised: FollowUp, known: list[FollowUp]) -> bool:
    same_kind = sum(f.reason == raised.reason and not f.answered for f in known)
    return raised.answered or same_kind < _MOST_OF_A_KIND[raised.reason]


def _raised(statement: Statement, language: str) -> Iterator[FollowUp]:
    text = statement.sentence.text
    is_background = statement.general_facet in ("problem", "today") and not is_demand(text)
    if is_background:
        return
    for name, typed in vague_terms(text):
        term = VAGUE_TERMS[name]
        yield FollowUp(
            id=f"vague:{name}" if term.facet else f"vague:{name}:{statement.id}",
            reason="vague",
            subject=typed,
            statement=statement.id,
            facet=term.facet or statement.facet,
            dimension=term.dimension or statement.dimension,
            importance=5,
        )
    if is_rule(text) and not statement.examples and not is_when_then(text):
        yield FollowUp(
            id=f"rule:{statement.id}",
            reason="rule",
            subject=shorten(text, _QUOTE_LENGTH),
            statement=statement.id,
            facet="example",
            dimension=statement.dimension,
            importance=4,
        )
    if statement.general_facet == "integrations" and (system := _named_system(text)):
        yield FollowUp(
            id=f"detail:{system}",
            reason="detail",
            subject=system,
            statement=statement.id,
            facet=statement.facet,
            dimension=statement.dimension,
            importance=5,
        )
    for mention in mentions(text) if language == "en" else ():
        if mention.role == "actor":
            yield FollowUp(
                id=f"actor:{mention.text}",
                reason="actor",
                subject=mention.text,
                several=mention.several,
                statement=statement.id,
                facet="functions",
                dimension="behavior",
                importance=4 if statement.general_facet == "users" else 3,
                answered=mention.acts,
            )
        elif mention.role == "object" and statement.dimension != "constraints":
            yield FollowUp(
                id=f"object:{mention.text}",
                reason="object",
                subject=mention.text,
                statement=statement.id,
                facet="records",
                dimension="data",
                importance=3,
                answered=statement.dimension == "data" and bool(_LISTS_DETAILS.search(text)),
            )
