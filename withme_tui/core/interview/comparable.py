"""Which statements may be set against each other, and in what words."""

from itertools import pairwise

from withme_tui.core.conflicts.assertions import LONGEST
from withme_tui.core.conflicts.changes import announced_change
from withme_tui.core.conflicts.corrections import is_bare_value
from withme_tui.core.conflicts.doubts import pulls
from withme_tui.core.conflicts.outlines import Outline, outline
from withme_tui.core.language.likeness import Likeness
from withme_tui.core.language.patterns import Pattern
from withme_tui.core.language.sentence import Sentence, read
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.statements import Statement

_LONGEST_VALUE = 5
_ON_THE_SUBJECT = 0.35
_LISTS_WHAT_IS_WANTED = ("functions", "records", "platform", "output", "integrations")
_ONLY_ME = Pattern("only|just .. =me|myself", "nobody else")
_SOMEONE = Pattern("@person", "my|our _")
_QUALIFIES = Pattern(
    "except|exception|unless|only|apart-from|if|when|but", "^ yes? ,? for", "だけ|場合|以外"
)
_NOWADAYS = Pattern(
    "today|currently|nowadays|right-now|at-the-moment|at-present|so-far|=used-to|by-hand|on-paper",
    "今は|現在|現状",
)
_GRIEVANCE = Pattern("i|we hate|forget|struggle|waste|lose")


def is_comparable(statement: Statement) -> bool:
    """Code, a long text, a supplement and a bare yes or no are not."""
    if statement.form == "code" or statement.supplement or len(statement.quotation) > LONGEST:
        return False
    return not statement.asked or bool(statement.sentence.keywords)


def is_binding(statement: Statement) -> bool:
    """How things are, why, and for instance are all meant to differ from what is required."""
    return statement.role in ("requirement", "exclusion")


def is_meant(statement: Statement) -> bool:
    """Binding, or perhaps misread, or a fact that is meant to stay true: "We post on Tuesdays"."""
    if is_binding(statement) or statement.source or statement.role in ("open", "example"):
        return is_binding(statement)
    sentence = statement.sentence
    is_own_fact = statement.role == "background" and sentence.main.actor in ("i", "we")
    keeps_happening = any(
        a.stem == "keep" and b.word.endswith("ing") for a, b in pairwise(sentence.tokens)
    )
    is_to_end = (sentence.main.is_past and not sentence.negated) or keeps_happening
    is_to_end |= _GRIEVANCE.fits(sentence)
    is_unsure = bool(statement.reading.doubt or statement.asked)
    return (is_own_fact or is_unsure) and not is_to_end and not _NOWADAYS.fits(sentence)


def only_names(statement: Statement) -> bool:
    """Whether it lists things without saying if they are wanted, as "Prices, from growers" does.

    Its question says that, and after "What would you reject?" even its "no" is turned round.
    """
    if statement.role == "exclusion" or not statement.sentence.is_fragment:
        return False
    facet = statement.general_facet
    is_plain = facet in _LISTS_WHAT_IS_WANTED or statement.sentence.negated
    return facet == "reject" or (bool(statement.asked) and not is_plain)


def may_be_revised(statement: Statement) -> bool:
    """A rule is often first told inside a story, so background counts unless it is to end."""
    is_told = statement.role in ("background", "motive") and not statement.source
    return statement.role == "requirement" or (is_told and not _NOWADAYS.fits(statement.sentence))


def stands_alone(statement: Statement) -> bool:
    """A test restates its rule, and a short answer leans on its question."""
    is_a_test = statement.general_facet == "example"
    return not (is_a_test or (statement.asked and statement.reading.about)) and (
        in_full(statement) is statement.sentence
    )


def tested_absolute(answer: Statement, state: Interview, likeness: Likeness) -> Statement | None:
    """The "only" or "never" that was asked about, if this answer goes against it.

    An exception to an "all", or one with its own "if", narrows the rule and leaves it standing.
    """
    question = state.turns[answer.turn - 1].question if answer.turn <= len(state.turns) else None
    asked = (f for f in state.follow_ups if question and f.id == question.follow_up)
    if not answer.reading.about or not any(f.reason == "absolute" for f in asked):
        return None
    absolute, sentence = state.statement(answer.reading.about), answer.sentence
    is_a_no = sentence.words[:1] in (("no",), ("nope",)) or (
        sentence.negated and not any(clause.link == "until" for clause in sentence.clauses)
    )
    if is_a_no or _QUALIFIES.fits(sentence) or outline_of(absolute).is_sweeping or answer.hedged:
        return None
    if absolute.status != "live" or not sentence.main.verb or outline_of(answer).is_a_count:
        return None
    # People do not always answer the question that was put.
    is_another = _ONLY_ME.fits(absolute.sentence) and _SOMEONE.fits(sentence)
    is_to_the_point = likeness(sentence, [absolute.sentence])[0] >= _ON_THE_SUBJECT
    rule, case = outline_of(absolute), outline_of(answer)
    is_a_ban = rule.is_exclusive or bool(rule.denied)
    goes_against = is_to_the_point and (any(pulls(rule, case)) or not is_a_ban)
    return absolute if is_another or goes_against else None


def is_only_an_announcement(sentence: Sentence) -> bool:
    change = announced_change(sentence)
    return change is not None and change.is_firm and change.says_nothing_else


def are_one_text(one: Statement, other: Statement, specs: set[str]) -> bool:
    """Whether they are lines of one list or one imported spec, whose author saw both."""
    if (one.turn, one.source) != (other.turn, other.source):
        return False
    is_one_list = one.form == other.form == "item" and one.lead_in == other.lead_in
    are_under_two_headings = one.lead_in != other.lead_in and one.role == other.role
    return (
        is_one_list
        or (are_under_two_headings and "item" in (one.form, other.form))
        or one.source in specs
    )


def go_together(earlier: Statement, later: Statement, state: Interview) -> bool:
    """What was said in one breath, or to follow up the other, was said knowingly."""
    question = state.turns[later.turn - 1].question if later.turn <= len(state.turns) else None
    is_follow_up = earlier.id in (later.reading.about, *(question.about if question else ()))
    return is_follow_up or (earlier.turn, earlier.source) == (later.turn, later.source)


def place_of(statement: Statement) -> int:
    return int(statement.id[1:])


def outline_of(statement: Statement) -> Outline:
    return outline(in_full(statement), statement.role == "exclusion")


def _is_bare(sentence: Sentence) -> bool:
    whole = outline(sentence)
    return (
        is_bare_value(whole)
        and not whole.is_exclusive
        and not sentence.main.verb
        and len(sentence.words) <= _LONGEST_VALUE
    )


def in_full(statement: Statement) -> Sentence:
    """The statement with whatever it needs to say anything: "It must never: delete files"."""
    sentence = statement.sentence
    lead = statement.lead_in if statement.lead_in.endswith((":", "：")) else ""
    is_an_answer = bool(statement.asked) and not statement.reading.about
    if not lead and is_an_answer and statement.role == "requirement" and _is_bare(sentence):
        lead = statement.reading.label
    return read(f"{lead.rstrip(':：')} {sentence.text}") if lead else sentence
