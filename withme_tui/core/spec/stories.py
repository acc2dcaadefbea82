"""Ranked user stories, from the features that the person named."""

from dataclasses import dataclass, field
from itertools import pairwise

from withme_tui.core.interview.subjects import section_of
from withme_tui.core.language.clean import shorten
from withme_tui.core.language.features import features
from withme_tui.core.language.inflect import is_plural, listed, singular, with_article
from withme_tui.core.language.likeness import word_overlap
from withme_tui.core.language.patterns import Pattern
from withme_tui.core.language.sentence import Sentence, read
from withme_tui.core.language.verbs import DETERMINERS, plain_verb
from withme_tui.core.model.statements import STRENGTHS
from withme_tui.core.spec.contents import Contents, Entry, Subject
from withme_tui.core.spec.ears import ability_in, forbids

_FEATURE_FACETS = ("functions", "flow")
_STORY_PARTS = ("context", "functional", "data")
_NO_FEATURES = ("errors", "rules", "mistakes")
# With more features than this, a story is a whole subject.
_MOST_STORIES = 7
_TITLE_LENGTH = 60
_RELATED = 0.2
_MOST_WISHES = 3
_AFTER_A_VERB = DETERMINERS | set("it them who what which off up out".split())
# Kiro wants a story for every subject, and nobody tells one about these.
_WISHES = {
    "Purpose and context": "it built",
    "Features": "it to work",
    "Users and access": "people given access",
    "Errors and safeguards": "faults handled and prevented",
    "Data": "its data handled",
    "Non-functional requirements": "it kept within limits",
    "Operations": "it run",
    "Security and privacy": "it protected",
    "Performance": "it to perform",
    "Technology": "it built and hosted",
    "Budget and deadline": "it delivered",
    "Acceptance criteria": "it checked",
}
_WISH = Pattern(
    "^ (it|the app|the system|the tool) (must|shall|should|needs to|has to) {what: _ ...} $",
    "^ ..4 (where|so) ..3 can {what: _ ...} $",
    "^ ..4 (that lets|to let) _ {what: _ ...} $",
    "^ i|we (want|need|would like) it? to (be able to)? {what: _ ...} $",
)


@dataclass
class Story:
    """A slice of the work that can be built and tested alone."""

    title: str
    requirements: list[Entry]
    examples: list[Entry] = field(default_factory=list)
    reason: str = ""
    """Why it has its rank, where the person gave a reason."""


def stories(contents: Contents) -> list[Story]:
    """Most important first: by strength, by what the person said matters most, then as told."""
    told = _by_feature(contents)
    if not 1 < len(told) <= _MOST_STORIES:
        functional = [subject for subject in contents.subjects if subject.part == "functional"]
        wanted = [s for s in functional if not section_of(s.name) or _features(s.requirements)]
        told = [Story(subject.name, subject.requirements) for subject in wanted]
    if len(told) < 2:
        everything = contents.of("requirement")
        told = [Story(contents.title, everything)] if everything else []
    for example in contents.of("example"):
        own = (s for s in told if any(entry.id == example.about for entry in s.requirements))
        if story := told[0] if len(told) == 1 else next(own, None) or _closest(example, told):
            story.examples.append(example)
    priorities = [entry for entry in contents.entries if entry.facet == "priority"]
    for priority in priorities if len(told) > 1 else ():
        if not forbids(priority) and (story := _closest(priority, told)):
            story.reason = "It is what matters most."
    return sorted(told, key=lambda story: (_strength(story), not story.reason))


def user_story(subject: Subject, contents: Contents) -> str:
    """Who wants what, and why only where somebody said why."""
    abilities = [found for entry in subject.requirements if (found := ability_in(entry))]
    reasons = (
        read(motive.text)
        for entry in subject.requirements
        for motive in contents.attached(entry, "motive")
    )
    if not abilities:
        because = next((f" {r.text[0].lower()}{r.text[1:]}" for r in reasons if _explains(r)), "")
        wish = _WISHES.get(subject.name, f"“{subject.name}” to work")
        return f"As the owner, I want {wish} as set out here{because.rstrip('.')}."
    who = abilities[0].who
    own = [ability for ability in abilities if ability.who == who][:_MOST_WISHES]
    wishes = listed([f"to {ability.action}" for ability in own])
    benefit = next((f", {ability.benefit}" for ability in own if ability.benefit), "")
    return f"As {_one_of(who)}, I want {wishes}{benefit}."


def _explains(reason: Sentence) -> bool:
    return reason.words[:1] in (("because",), ("so",))


def _one_of(people: str) -> str:
    words = [word for word in people.split() if word not in DETERMINERS and word != "only"]
    name = singular(" ".join(words))
    return with_article(f"member of {name}" if name.endswith("staff") else name or "user")


def _by_feature(contents: Contents) -> list[Story]:
    lines = [e for s in contents.subjects if s.part in _STORY_PARTS for e in s.requirements]
    named = _features(lines)
    if len(named) > _MOST_STORIES:
        return []
    told = [Story(title, [entry]) for entry in named for title in _titles(entry)]
    for entry in lines:
        if entry not in named and (story := _closest(entry, told)):
            story.requirements.append(entry)
    return told


def _features(lines: list[Entry]) -> list[Entry]:
    return [e for e in lines if not e.statements[0].reading.about and _is_feature(e)]


def _is_feature(entry: Entry) -> bool:
    """Something that is done with the product or by it, and no rule or fact about that."""
    sentence = _said(entry)
    if sentence.negated or entry.facet == "never" or (entry.text.count(":") and forbids(entry)):
        return False
    if ability_in(entry) or features(sentence):
        return True
    is_named = sentence.is_fragment or sentence.is_unspaced or entry.strength != "must"
    is_action = sentence.main.is_imperative or _WISH.fits(sentence)
    is_behaviour = entry.statements[0].dimension == "behavior" and entry.facet not in _NO_FEATURES
    return bool((entry.facet in _FEATURE_FACETS and is_named) or (is_behaviour and is_action))


def _said(entry: Entry) -> Sentence:
    """The line's first row, without a label of withme's."""
    first = entry.statements[0]
    is_list = first.lead_in and len(entry.statements) > 1
    text = entry.text if entry.worded_by or is_list else first.quotation
    return read(text.partition("\n")[0])


def _titles(entry: Entry) -> list[str]:
    """A title for each feature in the line: "book a court, cancel it and invite a guest"."""
    ability = ability_in(entry)
    wish = _WISH.first(sentence := _said(entry))
    sentence = read(ability.action if ability else wish["what"] if wish else sentence.text)
    starts = [0, *_later_actions(sentence)]
    pieces = (sentence.text[start:end] for start, end in pairwise([*starts, len(sentence.text)]))
    titles = (piece.strip().removesuffix(" and").rstrip(",.。") for piece in pieces)
    return [shorten(title[:1].upper() + title[1:], _TITLE_LENGTH) for title in titles]


def _later_actions(sentence: Sentence) -> list[int]:
    """Where each further action starts, in a list that opens with one."""
    tokens, sure, likely = sentence.tokens, list[int](), list[int]()
    if not tokens or plain_verb(tokens[0].word) != tokens[0].word:
        return []
    for before, token, after in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if before.word in (",", "and") and token.is_keyword and not is_plural(token.word):
            is_verb = plain_verb(token.word) == token.word
            if after.word in _AFTER_A_VERB:
                sure.append(token.start)
            elif is_plural(after.word) and (is_verb or before.word == ","):
                # "Pay fees" looks like "email addresses", unless the list ends in an action too.
                (sure if before.word == "and" else likely).append(token.start)
    return sorted(sure + likely) if sure else []


def _closest(entry: Entry, told: list[Story]) -> Story | None:
    scores = word_overlap(read(entry.text), [read(story.title) for story in told])
    best = max(range(len(told)), key=scores.__getitem__, default=None)
    return told[best] if best is not None and scores[best] >= _RELATED else None


def _strength(story: Story) -> int:
    return min(STRENGTHS.index(entry.strength or "must") for entry in story.requirements)
