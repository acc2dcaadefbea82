"""Choosing the few headings that the spec's lines go under."""

from collections.abc import Sequence

from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.model.dimensions import Dimension
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.statements import Statement

# A heading in English and in Japanese, and the general facets that it gathers.
_HEADINGS = {
    ("Overview", "概要"): "idea priority trade_off",
    ("Users and access", "利用者と権限"): "users permissions ease affected",
    ("Features", "機能"): "functions flow trigger output example rules",
    ("Data", "データ"): "records source retention volume",
    ("Errors and safeguards", "エラーと禁止事項"): "errors bad_data mistakes never availability",
    ("Security and privacy", "セキュリティと個人情報"): "security sensitive legal",
    ("Performance", "性能"): "speed load",
    ("Platform and integrations", "動作環境と連携"): "platform technology integrations connection",
    ("Budget and schedule", "予算と日程"): "budget deadline upkeep",
    ("Acceptance", "受け入れ条件"): "success sign_off",
}
_BY_FACET = {facet: names for names, facets in _HEADINGS.items() for facet in facets.split()}
_USUAL_FACET: dict[Dimension, str] = {
    "purpose": "functions",
    "data": "records",
    "behavior": "functions",
    "constraints": "platform",
    "quality": "success",
}


def with_subjects(state: Interview, fresh: Sequence[Statement], world: Surroundings) -> Interview:
    """Give each statement a subject, unless a document, a model or the person has."""
    subjects: dict[str, str] = {}
    for statement in state.live:
        reading = statement.reading
        own = reading.subject if reading.read_by != "rules" else ""
        names = _BY_FACET.get(statement.general_facet, _BY_FACET[_USUAL_FACET[reading.dimension]])
        subjects[statement.id] = own or subjects.get(reading.about) or names[state.language == "ja"]
    moved = (s for s in state.live if s.reading.subject != subjects[s.id])
    return state.revised(*(s.reread(subject=subjects[s.id]) for s in moved))
