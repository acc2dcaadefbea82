"""Choosing the few headings that the requirements go under.

Qualities such as speed have fixed headings. What the product does is grouped by the things that the
person keeps naming, such as invoices, since that is how a builder divides the work.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.language.inflect import is_plural, plural, singular
from withme_tui.core.language.lexicon import lexicon
from withme_tui.core.language.sentence import read
from withme_tui.core.language.verbs import DETERMINERS
from withme_tui.core.model.dimensions import Dimension, Section
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.statements import Statement
from withme_tui.core.packs.library import BASE, pack_of


class _Heading(NamedTuple):
    english: str
    japanese: str
    section: Section
    facets: str = ""
    """The general facets that it gathers."""

    def name(self, state: Interview) -> str:
        return self.japanese if state.language == "ja" else self.english


_FEATURES = _Heading(
    "Features", "機能", "functional", "functions flow trigger output example rules unsaid"
)
_DATA = _Heading("Data", "データ", "data", "records source retention volume")
_SAFEGUARDS = _Heading(
    "Errors and safeguards",
    "エラーと禁止事項",
    "functional",
    "errors bad_data mistakes never repeats",
)
_QUALITIES = _Heading("Non-functional requirements", "非機能要件", "non_functional")
_HEADINGS = (
    _Heading("Purpose and context", "目的と背景", "context", "idea"),
    _FEATURES,
    _Heading("Users and access", "利用者と権限", "functional", "users permissions affected"),
    _Heading("Prices and payments", "料金と支払い", "functional", "money"),
    _SAFEGUARDS,
    _DATA,
    _QUALITIES._replace(facets="ease other_constraints"),
    _Heading("Operations", "運用", "non_functional", "rollout observability upkeep"),
    _Heading("Security and privacy", "セキュリティ", "non_functional", "security sensitive legal"),
    _Heading("Performance", "性能", "non_functional", "speed load availability"),
    _Heading(
        "Technology", "動作環境", "non_functional", "platform technology integrations connection"
    ),
    _Heading("Budget and deadline", "予算と期限", "non_functional", "budget deadline"),
    _Heading("Acceptance criteria", "受け入れ条件", "acceptance", "success sign_off reject"),
)
_BY_FACET = {facet: heading for heading in _HEADINGS for facet in heading.facets.split()}
_BY_NAME = {name: heading for heading in _HEADINGS for name in heading[:2]}
_BY_DIMENSION: dict[Dimension, _Heading] = {"data": _DATA, "constraints": _QUALITIES}
_OUT_OF_SCOPE = ("out of scope", "not in scope", "non-goals", "non goals", "対象外")
# An answer about law, secrets or "anything else" is as often a rule of what the product does.
_QUALITY_FACETS = frozenset("speed load availability platform technology budget deadline".split())
_QUALITY_NAMES = frozenset(
    read(
        """accessibility availability budget compatibility compliance constraints deployment hosting
        performance platform privacy quality reliability scale security speed stack tech technology
        usability"""
    ).keywords
)
_NO_SUBJECTS = {
    *"purpose context background problem motivation scope 目的 背景 目的と背景".split(),
    *("purpose and context", "open questions"),
}
_NO_THINGS = frozenset(
    """app bit data day detail hour item list lot minute month name number one other person second
    system thing time tool type user way week year""".split()
)
_FEWEST_LINES = 3
_MOST_THINGS = 5
_LONGEST_TITLE = 3
_SAME_SUBJECT = 0.5
_LINES_COMPARED = 4


def section_of(subject: str) -> Section | None:
    """The part of the spec that one of the fixed headings belongs to."""
    return heading.section if (heading := _BY_NAME.get(subject)) else None


def is_quality(subject: str, lines: Sequence[Statement]) -> bool:
    """Whether a subject of the project's own is plainly about how well, and not about what."""
    facets = set(map(_facet, lines))
    words = set(read(subject).keywords)
    return facets <= _QUALITY_FACETS or (bool(words) and words <= _QUALITY_NAMES)


def can_head_requirements(subject: str) -> bool:
    """A heading such as Purpose would make the requirements under it pass for something else."""
    name = subject.casefold()
    return name not in _NO_SUBJECTS and not name.startswith(_OUT_OF_SCOPE)


def with_subjects(state: Interview, fresh: Sequence[Statement], world: Surroundings) -> Interview:
    """Give each statement a subject, unless a document, a model or the person has.

    Subjects are chosen afresh as the spec grows. Once it has been finished they stay, so that a
    later edit moves no other line.
    """
    live = state.live
    is_settled = state.done or state.deepened_at is not None
    given = {s.id: s.reading.subject for s in live if _keeps_subject(s, is_settled)}
    free = [s for s in live if s.id not in given and s.role == "requirement"]
    ids = {s.id for s in live if s.role == "requirement" and s.facet != "idea"}
    leading = [s for s in free if s.reading.about not in ids]
    behaviour = [s for s in leading if _heading(s) in (_FEATURES, _DATA, _SAFEGUARDS)]
    chosen = _by_topic(behaviour, world) if state.language == "en" and not is_settled else {}
    behaviour = [s for s in behaviour if s.id not in chosen]
    things = {thing for statement in live for thing in _things(statement.quotation)}
    named = {s.id: [noun for noun in _nouns(s.quotation) if noun in things] for s in behaviour}
    chosen |= _by_thing(named, set(given.values()), may_add=not is_settled or not given)
    chosen |= _by_likeness(
        [s for s in behaviour if s.id not in chosen], given | chosen, state, world
    )
    chosen |= _by_facet([s for s in leading if s.id not in chosen], given, state)
    subjects = given | chosen
    for statement in live:
        if statement.id not in subjects:
            parent = subjects.get(statement.reading.about)
            subjects[statement.id] = parent or _heading(statement).name(state)
    moved = (s for s in live if s.reading.subject != subjects[s.id])
    return state.revised(*(s.reread(subject=subjects[s.id]) for s in moved))


def _keeps_subject(statement: Statement, is_settled: bool) -> bool:
    subject = statement.reading.subject
    if statement.role == "requirement" and subject.casefold().startswith(_OUT_OF_SCOPE):
        return False
    return bool(subject) and (is_settled or statement.reading.read_by != "rules")


def _heading(statement: Statement) -> _Heading:
    return _BY_FACET.get(_facet(statement)) or _BY_DIMENSION.get(statement.dimension, _FEATURES)


def _facet(statement: Statement) -> str:
    """A topic's facet goes by its last name, but a room's availability is not the system's."""
    pack, _, name = statement.general_facet.rpartition(".")
    is_non_functional = _BY_FACET.get(name, _FEATURES).section == "non_functional"
    return (
        "" if pack and is_non_functional and statement.dimension in ("behavior", "data") else name
    )


def _by_topic(statements: list[Statement], world: Surroundings) -> dict[str, str]:
    """A topic such as Notifications is a subject, once several lines are filed under it."""
    titles = {}
    for statement in statements:
        if (name := pack_of(statement.facet)) != BASE and world.packs.facet(statement.facet):
            header = world.packs.header(name)
            is_subject = header.kind == "topic" and not header.general
            if is_subject and len(header.title.split()) <= _LONGEST_TITLE:
                titles[statement.id] = header.title
    counts = Counter(titles.values())
    return {name: title for name, title in titles.items() if counts[title] > 1}


def _by_thing(named: dict[str, list[str]], in_use: set[str], *, may_add: bool) -> dict[str, str]:
    """The things that several statements name, the most named first."""
    known = {singular(subject.casefold()): subject for subject in in_use - _BY_NAME.keys()}
    chosen = {
        name: known[thing] for name, things in named.items() for thing in things if thing in known
    }
    # What nearly every line is about divides nothing.
    most = max(_FEWEST_LINES, 2 * len(named) // 3)
    for _ in range(_MOST_THINGS if may_add else 0):
        counts = Counter(t for name, things in named.items() if name not in chosen for t in things)
        thing = next((t for t, n in counts.most_common() if _FEWEST_LINES <= n <= most), None)
        if thing is None:
            break
        lines = [name for name, things in named.items() if thing in things and name not in chosen]
        chosen |= dict.fromkeys(lines, plural(thing).capitalize())
    return chosen


@lru_cache(maxsize=4096)
def _things(text: str) -> tuple[str, ...]:
    """The nouns that name what the product handles, in the singular. People are not among them."""
    tokens, known = read(text).tokens, lexicon()
    found = []
    for before, token in zip((None, *tokens), tokens, strict=False):
        noun = singular(token.word)
        if not (token.is_keyword and noun.isalpha() and noun.isascii()) or noun in _NO_THINGS:
            continue
        is_introduced = before is not None and (before.word in DETERMINERS or before.word == "per")
        is_counted = is_introduced or (before is not None and before.word.isdigit())
        if noun in known.objects:
            found += [noun] if is_counted or is_plural(token.word) else []
        elif noun not in known.actors and is_counted and is_plural(token.word):
            found.append(noun)
    return tuple(dict.fromkeys(found))


@lru_cache(maxsize=4096)
def _nouns(text: str) -> tuple[str, ...]:
    """Any word that may name a thing. A clause's verb does not, as in "order a meal"."""
    sentence = read(text)
    verbs = {clause.verb for clause in sentence.clauses}
    words = (
        token.word for token in sentence.tokens if token.is_keyword and token.word not in verbs
    )
    return tuple(dict.fromkeys((*_things(text), *map(singular, words))))


def _by_likeness(
    statements: list[Statement], subjects: dict[str, str], state: Interview, world: Surroundings
) -> dict[str, str]:
    """A line joins a subject of the project's own when it is about the same as a line there."""
    members: dict[str, list[Statement]] = defaultdict(list)
    for name, subject in subjects.items():
        if subject not in _BY_NAME and (member := state.statement(name)).role == "requirement":
            members[subject].append(member)
    compared = [member for lines in members.values() for member in lines[:_LINES_COMPARED]]
    others, chosen = [member.sentence for member in compared], {}
    for statement in statements if compared else ():
        scores = world.likeness(statement.sentence, others)
        if (best := max(scores)) >= _SAME_SUBJECT:
            chosen[statement.id] = subjects[compared[scores.index(best)].id]
    return chosen


def _by_facet(
    statements: list[Statement], given: dict[str, str], state: Interview
) -> dict[str, str]:
    """A heading over a single line is one too many, so that line goes under a wider one."""
    headings = {statement.id: _heading(statement) for statement in statements}
    counts = Counter([*(heading.name(state) for heading in headings.values()), *given.values()])
    wider = {"functional": _FEATURES, "non_functional": _QUALITIES}
    return {
        name: (own if counts[own.name(state)] > 1 else wider.get(own.section, own)).name(state)
        for name, own in headings.items()
    }
