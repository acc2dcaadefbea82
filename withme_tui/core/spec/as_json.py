"""The spec as JSON, for a program."""

import json
from collections import defaultdict
from collections.abc import Iterator
from typing import get_args

from withme_tui.core.frozen import Json
from withme_tui.core.interview.open_questions import pair_id
from withme_tui.core.interview.standalone import lead_of
from withme_tui.core.interview.standing import thin
from withme_tui.core.language.signals import is_hedged
from withme_tui.core.model.dimensions import Section
from withme_tui.core.model.statements import Role, Statement
from withme_tui.core.spec.contents import Contents, Entry

_SECTION_OF_ROLE: dict[Role, Section] = {"exclusion": "out_of_scope", "motive": "motives"}


def write(contents: Contents) -> str:
    state = contents.state
    document = {
        "session_id": state.session_id,
        "title": contents.title,
        "date": contents.date,
        "language": "en",
        "status": contents.status,
        "warnings": contents.warnings,
        "uncertainties": state.uncertainties,
        "requirements": [_numbered(entry) for entry in contents.of("requirement")],
        "exclusions": [_numbered(entry) for entry in contents.of("exclusion")],
        "background": [
            _unnumbered(entry) for entry in contents.of("background") if entry.supplement != "title"
        ],
        "motives": [_unnumbered(entry) for entry in contents.of("motive")],
        "examples": [_unnumbered(entry) for entry in contents.of("example")],
        "assumptions": list(_assumptions(contents)),
        "open_questions": [_question(entry, contents) for entry in contents.open_questions],
        "next_steps": contents.next_steps,
        "sections": list(_sections(contents)),
    }
    return json.dumps(document, ensure_ascii=False, indent=2) + "\n"


def _numbered(entry: Entry) -> Json:
    strength = {"strength": entry.strength} if entry.strength else {}
    said = [statement.id for statement in entry.statements]
    return {
        "id": entry.id,
        "text": entry.text,
        **strength,
        "subject": entry.subject,
        "statements": said,
    }


def _unnumbered(entry: Entry) -> Json:
    line = {"id": entry.id, "text": entry.text, "source": entry.source, "about": entry.about}
    written = {"supplement": entry.supplement, "author": entry.statements[0].author}
    return line | written if entry.supplement else line


def _assumptions(contents: Contents) -> Iterator[Json]:
    say = contents.say
    for kind, labels in contents.decided_against.items():
        for label in labels:
            yield {"kind": kind, "label": label, "text": say(kind, label), "quotes": []}
    if assumed := [name for name in thin(contents.state) if name in contents.state.assumed]:
        text = say("assumed", say.names(assumed))
        yield {"kind": "assumed", "label": "", "text": text, "quotes": []}


def _question(entry: Entry, contents: Contents) -> Json:
    state = contents.state
    facet = next((facet for facet in state.facets if facet.id == entry.id), None)
    follow_up = next((each for each in state.follow_ups if each.id == entry.id), None)
    if entry.statements:
        kind, said = "doubted", [s.id for s in entry.statements]
    elif facet:
        kind, said = "unknown" if facet.status == "unknown" else "not_covered", []
    elif follow_up:
        kind, said = "follow_up", [follow_up.statement]
    else:
        said = next(
            (list(c.statements) for c in state.open_conflicts if pair_id(c) == entry.id), []
        )
        kind = "conflict" if said else "not_covered"
    return {
        "id": entry.id,
        "kind": kind,
        "label": facet.label if facet else "",
        "text": entry.text,
        "quotes": [_statement(s, contents) for s in state.live if s.id in said],
    }


def _sections(contents: Contents) -> Iterator[Json]:
    """The statements themselves, as they were filed."""
    filed: dict[Section, dict[str, list[Json]]] = defaultdict(lambda: defaultdict(list))
    for statement in contents.state.live:
        if statement.role != "open":
            said = _statement(statement, contents)
            filed[said["section"]][said["label"]].append(said)
    for section in get_args(Section):
        if groups := [{"label": label, "entries": said} for label, said in filed[section].items()]:
            yield {"section": section, "title": contents.say(section), "groups": groups}


def _statement(statement: Statement, contents: Contents) -> Json:
    reading, blanked = statement.reading, contents.withdrawn.blanked
    filed = "functional" if reading.section in _SECTION_OF_ROLE.values() else reading.section
    traits = (
        trait.kind
        for trait in contents.state.traits
        if trait.turn == statement.turn
        and (trait.quotation in statement.text or statement.text in trait.quotation)
    )
    return {
        "id": statement.id,
        "turn": statement.turn,
        "text": statement.text,
        "role": reading.role,
        "label": blanked(reading.label),
        "dimension": reading.dimension,
        "facet": reading.facet,
        "section": _SECTION_OF_ROLE.get(reading.role, filed),
        "asked": blanked(statement.asked or lead_of(statement)),
        "source": statement.source,
        "rewording": statement.rewording,
        "unsettled": statement.hedged or statement.id in contents.disputed,
        "confirmed": reading.role != "open"
        and not statement.hedged
        and is_hedged(statement.sentence),
        "traits": list(dict.fromkeys(traits)),
    }
