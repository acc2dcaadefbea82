"""withme's own JSON export, from this release or from 1.0.0."""

from collections.abc import Iterator
from typing import Any

from withme_tui.core.documents.specs.exported import titled
from withme_tui.core.model.facts import Fact
from withme_tui.core.model.statements import STRENGTHS, Role

_LISTS: dict[str, Role] = {
    "background": "background",
    "requirements": "requirement",
    "exclusions": "exclusion",
    "motives": "motive",
    "examples": "example",
    "open_questions": "open",
}
# 1.0.0 knew sections and no roles. In the other sections, the words decide.
_SECTIONS: dict[str, Role] = {
    **dict.fromkeys(("context", "assumptions", "risks"), "background"),
    "motives": "motive",
    "out_of_scope": "exclusion",
}


def is_export(value: Any) -> bool:
    return (
        isinstance(value, dict)
        and "session_id" in value
        and bool(value.keys() & {"sections", "requirements"})
    )


def facts_in_export(value: dict[str, Any], source: str) -> list[Fact]:
    entries = [
        entry
        for section in _records(value, "sections")
        for group in _records(section, "groups")
        for entry in _records(group, "entries")
    ]
    if "requirements" not in value:
        asked = map(_with_quotations, _records(value, "open_questions"))
        unclear = (
            Fact(text=text, source=source, form="item", role="open") for text in asked if text
        )
        return [*_said(entries, source), *unclear]
    return _listed(value, source, {_text(e, "id"): _text(e, "facet") for e in entries})


def _listed(value: dict[str, Any], source: str, facets: dict[str, str]) -> list[Fact]:
    lines = [(role, line) for key, role in _LISTS.items() for line in _records(value, key)]
    lines = [(role, line) for role, line in lines if _text(line, "text")]
    facts = titled(_text(value, "title"), source)
    places = enumerate((_text(line, "id") for _, line in lines), len(facts))
    positions = {name: position for position, name in places if name}
    for role, line in lines:
        strength = _text(line, "strength").lower()
        is_numbered = role in ("requirement", "exclusion")
        facts.append(
            Fact(
                text=_text(line, "text"),
                source=source,
                form="item",
                role=role,
                strength=strength if role == "requirement" and strength in STRENGTHS else None,
                subject=_text(line, "subject"),
                number=_text(line, "id") if is_numbered else "",
                facet=facets.get(_text(line, "id"), "") if role == "background" else "",
                about=positions.get(_text(line, "about")),
            )
        )
    return facts


def _said(entries: list[dict[str, Any]], source: str) -> Iterator[Fact]:
    for entry in entries:
        if text := _text(entry, "rewording") or _text(entry, "text"):
            yield Fact(
                text=text,
                source=source,
                form="item",
                facet=_text(entry, "facet"),
                lead_in=f"{_text(entry, 'label')}:" if _text(entry, "asked") else "",
                role=_SECTIONS.get(_text(entry, "section")),
            )


def _with_quotations(question: dict[str, Any]) -> str:
    quotations = (f"“{_text(quote, 'text')}”" for quote in _records(question, "quotes"))
    return " ".join([_text(question, "text"), *quotations])


def _records(value: dict[str, Any], key: str) -> list[dict[str, Any]]:
    found = value.get(key)
    return [item for item in found if isinstance(item, dict)] if isinstance(found, list) else []


def _text(record: dict[str, Any], key: str) -> str:
    found = record.get(key)
    return found.strip() if isinstance(found, str) else ""
