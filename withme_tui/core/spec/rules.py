"""Reading an English sentence as a rule, where that can be done without changing its meaning.

Only the subject and the modal verb are ever rewritten, so numbers and conditions stay as typed.
A sentence that fits no pattern gives None, and the writers then quote it in a neutral frame.
"""

import re
from typing import NamedTuple

from withme_tui.core.language.clean import straighten

SYSTEM = "the system"

# "It should warn me" is about the system. "It should expire" may be about anything.
_SYSTEM_VERBS = """accept add alert allow approve ask block calculate catch charge check collect
    compare convert copy count create delete detect display email export fetch flag generate give
    hand handle hide highlight import keep let list log make mark merge notify offer play print
    promise put raise read record refuse reject remember remind remove rename replace report retry
    return ring run save say send share show skip sort store suggest support sync tell text track
    upload validate verify warn work"""
# "Members can book" grants an ability. "Members can forget" describes them.
_USER_VERBS = """add approve assign book browse cancel change check choose comment compare create
    delete download edit enter export filter import invite log look mark move open pay pick print
    raise rate record remove rename reply request reschedule reserve scan search see select send
    set share sign sort submit switch tag undo update upload view vote"""
_NOT_IN_A_SUBJECT = frozenset(
    """actually also although and apparently are as because but can could did do does else even
    except few guess had has have here hopefully how however i ideally if is just maybe might
    neither never no nobody none nor not nothing once only or otherwise perhaps possibly preferably
    probably really said say says since so suppose then there think thinks though thought unless
    until was we were what when where whether which while who why will would you""".split()
)
_COMMON_OPENERS = frozenset(
    "a all an any anyone anything both each every everyone everything it our the they".split()
)
_HOW_OFTEN = ("always", "ever", "often", "seldom", "sometimes")
_LONGEST_SUBJECT = 7

_ITSELF = r"(?:the|this|my|our) (?:app|application|system|tool|software|program|site|website|bot)"
_MODAL = (
    r"(?P<subject>[^,;:()\"]+?) (?:also |still )?"
    r"(?:(?:must|should|shall)(?P<no>n't| not| never)?|needs? to|ha(?:s|ve) to|ought to) "
    r"(?P<rest>.+)"
)
# "should be fine" guesses, "should not have to" waives, and "must not only" forbids nothing.
_NOT_AN_ORDER = (
    r"be (?:fine|ok|okay|enough|plenty)|have (?:to|been)|need|matter|suffice|not"
    r"|necessarily|probably|ideally|maybe|perhaps|preferably"
)
_OBJECT = r"(?:an?|the|all|any|anything|each|every|it|that|them|me|us|him|her|their|so|\d\S*)\b"
_FIRST_PERSON = r"\b(?:i|me|my|mine|myself|we|us|our|ours|ourselves)\b"
_WISH = r"(?:i|we)(?: also)?(?: want| need|'d like| would like)"
_FEELING = r"(?:i|we)(?:'m|'re| am| are|'ll be|'d be| will be| would be)"
_CASE = r"(?:given (?P<given>.+?),? )?(?P<word>if|whenever|when) (?P<rest>.+)"


class Rule(NamedTuple):
    """Who must do what."""

    subject: str
    action: str
    negation: str = ""
    """"NOT", "never" or nothing."""

    def clause(self, modal: str) -> str:
        """
        >>> Rule("the system", "keep logs", "NOT").clause("SHALL")
        'the system SHALL NOT keep logs'
        """
        return " ".join(filter(None, (self.subject, modal, self.negation, self.action)))


class Case(NamedTuple):
    """Something that happens, and what follows."""

    word: str
    """"IF" or "WHEN"."""
    trigger: str
    outcome: str
    given: str = ""


def rule_of(sentence: str, *, orders: bool = True) -> Rule | None:
    """The sentence as a rule. With `orders`, a bare "Send a receipt" is addressed to the system.

    >>> rule_of("It mustn't keep logs past 30 days.")
    Rule(subject='the system', action='keep logs past 30 days', negation='NOT')
    >>> rule_of("I think it should be quick.") is None
    True
    """
    text = sentence.rstrip(".! ")
    return _prohibition(text) or _wish(text) or _modal(text) or (_order(text) if orders else None)


def case_of(sentence: str) -> Case | None:
    """The sentence as a trigger and an outcome, when it is clear where one ends.

    >>> case_of("If 1,000 rows fail, stop the import.")[:3]
    ('IF', '1,000 rows fail', 'stop the import')
    """
    found = _match(_CASE, sentence.rstrip(".! "))
    if not found:
        return None
    rest = found["rest"]
    cuts = list(re.finditer(r",? then |, ", rest))
    for cut in cuts:
        trigger, outcome = rest[: cut.start()], rest[cut.end() :]
        if _opens(r"and|or|but", outcome):
            continue
        if len(cuts) == 1 or rule_of(outcome):
            # "If possible" names no event, and "I'm happy" is nothing that a system does.
            if " " not in trigger or _opens(_FEELING, outcome):
                return None
            word = "IF" if found["word"].lower() == "if" else "WHEN"
            return Case(word, trigger, outcome, found["given"])
    return None


def trigger_of(question: str) -> str:
    """
    >>> trigger_of("What should happen when a payment fails?")
    'a payment fails'
    >>> trigger_of("If it is full, what exactly should happen?")
    'it is full'
    """
    what, event = r"what (?:exactly )?(?:should happen|happens)", r"(?:when|if) (?P<event>[^,?]+)"
    found = _match(rf"{what} {event}\?", question) or _match(rf"{event}, {what}\?", question)
    return found["event"] if found else ""


def _match(pattern: str, text: str) -> dict[str, str] | None:
    """The named groups of a whole match, as typed, whatever the case and the apostrophes."""
    found = re.fullmatch(pattern, straighten(text), re.IGNORECASE)
    return {name: text[slice(*found.span(name))] for name in found.groupdict()} if found else None


def _opens(alternatives: str, text: str) -> bool:
    return bool(re.match(rf"(?:{alternatives})\b", straighten(text), re.IGNORECASE))


def _starts_with(verbs: str, action: str) -> bool:
    return action.lower().removeprefix("also ").partition(" ")[0] in verbs.split()


def _prohibition(text: str) -> Rule | None:
    pattern = (
        r"no(?:body|[ -]one) (?:should|must|may)(?: ever)?(?: be (?:able|allowed) to)? (?P<rest>.+)"
    )
    if (found := _match(pattern, text)) and not _opens(r"be|have|need", found["rest"]):
        return Rule(SYSTEM, f"let anyone {found['rest']}", "NOT")
    found = _match(r"(?P<no>never|don't|do not) (?P<rest>.+)", text)
    if found and _starts_with(_SYSTEM_VERBS, found["rest"]):
        return Rule(SYSTEM, found["rest"], _negation(found["no"]))
    return None


def _wish(text: str) -> Rule | None:
    if found := _match(rf"{_WISH} (?P<subject>it|{_ITSELF}) to (?P<rest>.+)", text):
        return _modal(f"{found['subject']} must {found['rest']}")
    found = _match(rf"{_WISH} to (?:be able to )?(?P<rest>.+)", text)
    if found and _starts_with(_USER_VERBS, found["rest"]):
        personal = re.search(_FIRST_PERSON, found["rest"], re.IGNORECASE)
        return None if personal else Rule(SYSTEM, f"let the user {found['rest']}")
    found = _match(r"(?P<only>only )?(?P<subject>[^,;:()\"]+?) can (?P<rest>.+)", text)
    if found and _is_subject(found["subject"]) and _starts_with(_USER_VERBS, found["rest"]):
        if found["only"]:
            return Rule(SYSTEM, f"let only {found['subject']} {found['rest']}")
        return Rule(_lowered(found["subject"]), f"be able to {found['rest']}")
    return None


def _modal(text: str) -> Rule | None:
    found = _match(_MODAL, text)
    if not found or not _is_subject(found["subject"]) or _opens(_NOT_AN_ORDER, found["rest"]):
        return None
    subject, action = found["subject"], found["rest"]
    if found["no"] and _opens(r"only|just", action):
        return None
    if _opens(f"{_ITSELF}$", subject) or (
        subject.lower() == "it" and _starts_with(_SYSTEM_VERBS, action)
    ):
        subject = SYSTEM
    return Rule(_lowered(subject), action, _negation(found["no"]))


def _order(text: str) -> Rule | None:
    # The object shows that "Record the time" opens with a verb, as "Record numbers vary" does not.
    found = _match(rf"(?:just |please )?(?P<verb>\w+)(?P<rest> {_OBJECT}.*)", text)
    if found and _starts_with(_SYSTEM_VERBS, found["verb"]):
        return Rule(SYSTEM, found["verb"].lower() + found["rest"])
    return None


def _is_subject(phrase: str) -> bool:
    words = straighten(phrase).lower().removesuffix(" and i").split()
    if not 0 < len(words) <= _LONGEST_SUBJECT:
        return False
    if any(word.endswith(("n't", "'d", "'ll")) for word in words):
        return False
    if words[-1].endswith("ly") or words[-1] in _HOW_OFTEN:
        return False
    # "and" and "or" may join nouns. Anywhere else they join clauses.
    joined = [word for n, word in enumerate(words) if word not in ("and", "or") or n != 1]
    return not _NOT_IN_A_SUBJECT.intersection(joined)


def _lowered(subject: str) -> str:
    """A subject as it reads mid-sentence. Any other first word may be a name."""
    first = subject.partition(" ")[0]
    return first.lower() + subject[len(first) :] if first.lower() in _COMMON_OPENERS else subject


def _negation(word: str) -> str:
    return "never" if "never" in word.lower() else "NOT" if word else ""
