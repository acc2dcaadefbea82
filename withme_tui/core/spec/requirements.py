"""Which statements are requirements, and how each reads with MUST or SHALL."""

import re
from typing import NamedTuple

from withme_tui.core.language.clean import straighten
from withme_tui.core.spec.lead_ins import is_lead_in
from withme_tui.core.spec.literal import inline, is_block
from withme_tui.core.spec.records import Entry, Group, Spec
from withme_tui.core.spec.rules import SYSTEM, Case, Rule, case_of, rule_of, trigger_of

# A longer sentence is seldom one rule, and OpenSpec allows a requirement 500 characters.
_LONGEST_REWRITTEN = 400
_OBLIGES = (
    r"\b(?:must(?:n't)?|should(?:n't)?|shall|needs?|ha(?:s|ve) to|wants?|never|(?:'d|would) like)\b"
    r"|たい|必要|べき|ほしい|欲しい|ならない|いけない"
)
_OPTIONAL = (
    r"\b(?:nice[ -]to[ -]haves?|could haves?(?=:)|(?:would|'d) be (?:nice|good|great|lovely)"
    r"|ideally|optional|someday)\b"
)
_DESCRIBES = (
    r"^(?:i|we|he|she|my|our|his|her|there|because)\b"
    r"|\b(?:today|currently|right now|at the moment|used to|last (?:year|month|week|time))\b"
)
_STATES_A_FACT = r"\b(?:is|are|was|were|has|have|it's)\b"
_AWAITS_A_VERB = r"\b(?:must|should|never|not|to)$"
# In answer to these, "Send the wrong invoice" or "Open the list" is no order to the system.
_FACETS_WITHOUT_ORDERS = ("never", "flow", "example")


class Requirement(NamedTuple):
    """A statement that binds the builder, with as much of its grammar as could be read."""

    entry: Entry
    rule: Rule | None
    case: Case | None

    def sentence(self, modal: str) -> str:
        """The requirement in plain English, or nothing when only a quotation is safe."""
        text = self.outcome(modal)
        if self.case:
            given = f"given {self.case.given}, " if self.case.given else ""
            text = f"{given}{self.case.word.lower()} {self.case.trigger}, {text}"
        return inline(f"{_capitalised(text)}.") if text else ""

    def outcome(self, modal: str) -> str:
        """What has to happen, without its trigger."""
        if self.rule:
            return self.rule.clause(modal)
        if self.case:
            return f"{SYSTEM} {modal} give this result: “{self.case.outcome.rstrip('.')}”"
        return ""


class Topic(NamedTuple):
    """One facet's requirements, and the statements about it that only give context."""

    label: str
    requirements: list[Requirement]
    context: list[Entry]


def topics(spec: Spec) -> list[Topic]:
    """The facets that hold at least one requirement. No two have the same label."""
    by_label: dict[str, Topic] = {}
    for group in _candidates(spec):
        topic = by_label.setdefault(group.label.lower(), Topic(group.label, [], []))
        for entry in group.entries:
            reading = read(entry)
            if _binds(reading):
                topic.requirements.append(reading)
            else:
                topic.context.append(entry)
    return [topic for topic in by_label.values() if topic.requirements]


def read(entry: Entry) -> Requirement:
    """The statement's rule and case, where it has them."""
    # A correction such as "make that 50" says nothing without its rewording.
    text = entry.rewording or entry.text
    if len(text) > _LONGEST_REWRITTEN or is_block(text) or inline(text) != text:
        return Requirement(entry, None, None)
    orders = entry.general_facet not in _FACETS_WITHOUT_ORDERS
    if is_lead_in(entry.asked):
        # "It must never:" turns every item under it round, so the two are read as one.
        opening = entry.asked.rstrip(":： ")
        joins = re.search(_AWAITS_A_VERB, opening) and text[:1].islower()
        return Requirement(entry, rule_of(f"{opening} {text}") if joins else None, None)
    if case := case_of(text):
        rule = rule_of(case.outcome, orders=orders)
        # Under "what must never happen?", a plain outcome may be the very thing to prevent.
        return Requirement(entry, rule, case if rule or entry.general_facet != "never" else None)
    if trigger := trigger_of(entry.asked):
        return Requirement(entry, rule_of(text, orders=orders), Case("WHEN", trigger, text))
    return Requirement(entry, rule_of(text, orders=orders and not entry.asked), None)


def frame(entry: Entry, modal: str) -> str:
    """The words that make a quotation a requirement while adding nothing to it."""
    if entry.asked and not is_lead_in(entry.asked):
        return f"The system {modal} follow this answer:"
    if entry.general_facet == "never":
        return f"The system {modal} respect this, on what must never happen:"
    return f"The system {modal} satisfy:"


def _capitalised(text: str) -> str:
    """
    >>> _capitalised("the SMS"), _capitalised("iPads")
    ('The SMS', 'iPads')
    """
    return text[0].upper() + text[1:] if text.partition(" ")[0].islower() else text


def _candidates(spec: Spec) -> list[Group]:
    return spec.groups("functional", "data", "non_functional", "acceptance", "risks", "context")


def _binds(reading: Requirement) -> bool:
    entry = reading.entry
    text = straighten(entry.text).lower()
    lead_in = entry.asked.lower() if is_lead_in(entry.asked) else ""
    is_optional = re.search(_OPTIONAL, f"{lead_in} {text}")
    if entry.unsettled or is_optional or entry.general_facet == "success":
        return False
    if is_lead_in(text) or text.endswith(("?", "？")):
        return False
    if entry.section in ("context", "risks") and entry.general_facet != "never":
        return reading.rule is not None and reading.rule.subject == SYSTEM
    if reading.rule or reading.case or re.search(_OBLIGES, text):
        return True
    if entry.section == "data" or re.search(_DESCRIBES, text):
        return False
    # "A slot is freed" is behavior, but "The house is 150 metres off" is only a circumstance.
    return entry.section != "non_functional" or not re.search(_STATES_A_FACT, text)
