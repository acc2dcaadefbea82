"""A line of the spec, as the check reads it."""

from dataclasses import dataclass
from functools import cached_property

from withme_tui.core.conflicts.terms import Term
from withme_tui.core.language.patterns import Pattern
from withme_tui.core.language.sentence import Quantity, read
from withme_tui.core.model.findings import Finding
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.requirements import Requirement
from withme_tui.core.plans.mentions import Mentions

_SAYS_IT_IS_OUT = Pattern("out-of-scope|excluded|non-goal|non-goals|対象外")
_NO_SUCH_THING = Pattern("^ there ..2 no", "^ no !@modal")
# What an exclusion says about the work, as opposed to the thing that it leaves out.
_OF_THE_WORK = Mentions(
    read(
        "part work project product version release phase build handle need want please add yet out"
    )
)


@dataclass(frozen=True, eq=False)
class Wanted(Mentions):
    """What one requirement asks for, or one exclusion leaves out."""

    blank: Finding
    """Its finding, before anything is found."""
    all_amounts: tuple[Quantity, ...]
    all_names: frozenset[str]
    all_topics: frozenset[str]
    """The amounts, names and terms that the whole spec asks for."""

    @property
    def is_exclusion(self) -> bool:
        return self.blank.is_exclusion

    @cached_property
    def forbids(self) -> bool:
        """Whether its main point is that something is not done."""
        is_a_limit = any(amount.bound == "at most" for amount in self.amounts)
        return self.is_exclusion or (self.sentence.negated and not is_a_limit)

    @cached_property
    def asked_for(self) -> frozenset[str]:
        """The terms that it affirms, outside its conditions."""
        spans = [(c.start, c.end) for c in self.sentence.clauses if c.is_condition]
        found = (t for t in self.terms if not any(a <= t.start < b for a, b in spans))
        return frozenset(term.name for term in found if not term.negated)

    @cached_property
    def unwanted(self) -> frozenset[str]:
        """The terms of what it forbids or leaves out."""
        terms = (self.topics if self.is_exclusion else self.denied) - _OF_THE_WORK.topics
        # In a spec that is all about webhooks, "incoming webhooks" turns on its first word.
        return terms - self.all_topics or terms if self.rules_out_a_thing else terms

    @cached_property
    def rules_out_a_thing(self) -> bool:
        """Naming such a thing is enough to break the line. A deed has to be done as well."""
        return self.is_exclusion or _NO_SUCH_THING.fits(self.sentence)

    @cached_property
    def required_names(self) -> tuple[Term, ...]:
        return () if self.forbids else tuple(name for name in self.names if not name.negated)


def wanted_by(spec: Interview) -> list[Wanted]:
    """Its requirements and exclusions. Background and motives have no number, so no verdict."""
    live = {statement.id for statement in spec.live}
    lines = [line for line in spec.numbered if live.issuperset(line.statements)]
    asked = [Mentions(read(line.text)) for line in lines if line.role == "requirement"]
    amounts = tuple(amount for line in asked for amount in line.amounts)
    names = frozenset(name.name for line in asked for name in line.names if not name.negated)
    topics = frozenset(topic for line in asked for topic in line.affirmed)
    return [Wanted(read(line.text), _blank(line), amounts, names, topics) for line in lines]


def _blank(line: Requirement) -> Finding:
    sentence, text = read(line.text), line.text
    says_so = any(token.denies for token in sentence.tokens) or _SAYS_IT_IS_OUT.fits(sentence)
    if line.role == "exclusion" and not says_so:
        # Away from its heading, a bare "Payroll" would read as something to build.
        text = f"Out of scope: {text}"
    return Finding(requirement=line.id, statement=line.statements[0], text=text, verdict="missed")
