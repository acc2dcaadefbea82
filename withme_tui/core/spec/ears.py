"""Putting a line into an EARS form, where that can be done without changing its meaning.

Only a condition's place, the subject and the modal verb ever change. Numbers and the rest stay as
they were typed, and a line that fits no form is left alone.
"""

from typing import NamedTuple

from withme_tui.core.language.clean import straighten
from withme_tui.core.language.inflect import is_plural
from withme_tui.core.language.patterns import Classes, Pattern
from withme_tui.core.language.sentence import Sentence, read
from withme_tui.core.language.sentences import sentences
from withme_tui.core.language.verbs import DETERMINERS
from withme_tui.core.spec.contents import Entry

SYSTEM = "the system"
_LONGEST_SENTENCE = 400
_TURNED_ROUND = ("never", "reject")

_CLASSES = Classes(
    {
        "itself": "app application system tool software program site website bot service",
        "order": "must shall should need-to has-to have-to ought-to",
        # "Add a flag" is for the builder and "book a court" for a user, but these are the system's.
        "automatic": """accept alert allow block calculate detect display email encrypt flag
            generate hide highlight keep let log notify record refuse reject remind retry return
            send show skip store support tell text use validate verify warn""",
        "anybody": "staff people anyone everyone",
        "thing": "it them me us him her",
    }
)
_KEYWORDS = {"when": "WHEN", "whenever": "WHEN", "once": "WHEN", "if": "IF"}
_STATES = {"while": "WHILE", "given": "WHILE", "where": "WHERE"}
# "Check if it is open" and "show when it was paid" hold a question, not a condition.
_ASKING_VERBS = frozenset("ask check choose decide know log record remember say see show".split())
_ASKED = Pattern(
    "^ what exactly? (should happen|happens) {word: when|if} {event: ...} $",
    "^ {word: when|if} {event: ...} , what exactly? (should happen|happens) $",
)
_RULED_OUT = Pattern(
    "^ ..4 (donts|dont|no-no|forbid*|prohibit*|ban|banned|disallow*|avoid|off-limits|禁止)"
)
_FEELING = Pattern("^ i|we (am|are|will be|would be)")
_ORDER = Pattern(
    "^ {who: ..7} {modal: @order} {no: not|never}? ,? {rest: _ ...} $",
    "^ i|we (want|need|would like) {who: (it|the|this|my|our) @itself?} to {rest: _ ...} $",
    classes=_CLASSES,
)
_NO_ORDER = Pattern(
    "@order (be fine|be ok|be enough|have been|matter|suffice|not only|not have to|not need)",
    "need|have|has to not",
    classes=_CLASSES,
)
_ITSELF = Pattern("^ (the|this|my|our)? @itself $", classes=_CLASSES)
_COMMAND = Pattern(
    "^ just|please? {no: (never|do not)}? {rest: {verb: _} @determiner|@thing|@number ...} $",
    classes=_CLASSES,
)
_AUTOMATIC = Pattern("^ @automatic $", classes=_CLASSES)
_ABILITY = Pattern(
    "^ as {who: a|an|the ..4} ,? i (want|need|would like) to (be able to)? {action: _ ...} $",
    "^ {who: ..3 @person|@anybody} (can|@order be able to) {action: !>not|never _ ...} $",
    classes=_CLASSES,
)
_PERSON = Pattern("^ @person $")
_NOT_A_SUBJECT = frozenset("i we you there that this what which who maybe perhaps ideally".split())


class Case(NamedTuple):
    """What has to be so, what happens, and what follows. One of the first two may be empty."""

    outcome: str
    trigger: str = ""
    keyword: str = "WHEN"
    state: str = ""
    state_keyword: str = "WHILE"


class Ability(NamedTuple):
    """Something that somebody can do."""

    who: str
    action: str
    benefit: str = ""

    @property
    def is_plural(self) -> bool:
        return is_plural(self.who) or self.who.endswith("staff")


def forbids(entry: Entry) -> bool:
    """Whether the line rules anything out, in its own words or by what it answers."""
    if entry.text.endswith("”)"):
        # What it quotes for context may be the very thing to put an end to.
        return True
    sentence = read(entry.text)
    denials = (token for token in sentence.tokens if token.denies and token.word != "without")
    # A wording stands alone, so what it answered no longer turns it round.
    is_turned = entry.facet in _TURNED_ROUND and not entry.worded_by
    is_ruled_out = is_turned or _RULED_OUT.fits(read(_unmarked(entry.text)))
    return is_ruled_out or any(denials) or any(c.negated for c in sentence.clauses)


def _unmarked(text: str) -> str:
    return straighten(text).replace("'", "")


def case_of(entry: Entry) -> Case | None:
    """The line as a condition and an outcome, when it is clear where one ends."""
    if not _is_one_sentence(entry):
        return None
    said = entry.statements[0]
    if said.quotation == entry.text or entry.worded_by or said.facet.endswith("example"):
        return _case(read(entry.text if entry.worded_by else said.quotation))
    asked = _ASKED.first(read(said.asked))
    if not asked or any(token.quoted or token.word == "," for token in read(asked["event"]).tokens):
        return None
    return Case(said.quotation.rstrip(".。"), asked["event"], asked["word"].upper())


def ability_in(entry: Entry) -> Ability | None:
    return _ability(read(entry.text)) if _is_one_sentence(entry) else None


def criterion(entry: Entry, modal: str) -> str:
    """The line in EARS form with this modal verb, or nothing."""
    if case := case_of(entry):
        outcome = _demand(read(case.outcome), modal, is_outcome=True) or case.outcome
        state = f"{case.state_keyword} {case.state}, " if case.state else ""
        trigger = f"{case.keyword} {case.trigger} THEN " if case.trigger else ""
        return f"{state}{trigger}{outcome}"
    demand = _demand(read(entry.text), modal) if _is_one_sentence(entry) else ""
    return f"T{demand[1:]}" if demand.startswith(SYSTEM) else demand


def _is_one_sentence(entry: Entry) -> bool:
    is_whole = len(entry.statements) == 1 or bool(entry.worded_by)
    is_plain = len(entry.text) <= _LONGEST_SENTENCE and "\n" not in entry.text
    return is_whole and is_plain and len(sentences(entry.text)) == 1


def _case(sentence: Sentence) -> Case | None:
    if not sentence.words or sentence.is_question:
        return None
    opening, clauses = sentence.tokens[0].word, sentence.clauses
    if sentence.is_unspaced:
        if len(clauses) < 2 or clauses[0].link not in _KEYWORDS:
            return None
        return Case(sentence.text[clauses[1].start :].rstrip("。"), clauses[0].text)
    if opening not in _KEYWORDS and opening not in _STATES:
        return _trailing(sentence)
    condition, outcome = _cut(sentence)
    # "If possible" names no event, and "I'm happy" is nothing that a system does.
    if " " not in condition or _FEELING.fits(read(outcome)):
        return None
    if opening in _KEYWORDS:
        return Case(outcome, condition, _KEYWORDS[opening])
    inner = _case(read(outcome))
    inner = inner if inner and not inner.state else Case(outcome)
    return inner._replace(state=condition, state_keyword=_STATES[opening])


def _cut(sentence: Sentence) -> tuple[str, str]:
    """An opening condition and the rest. Among several commas, a clause shows the one."""
    text, tokens = sentence.text, sentence.tokens
    cuts = [n for n, token in enumerate(tokens) if token.word in (",", "then") and not token.quoted]
    cuts = [n for n in cuts if n - 1 not in cuts and n + 2 < len(tokens) + (tokens[n].word == ",")]
    for place, cut in enumerate(cuts):
        start = tokens[cut + 1 + (tokens[cut + 1].word == "then" and cut + 2 < len(tokens))]
        condition = text[tokens[1].start : tokens[cut].start].strip()
        if start.word in ("and", "or", "but") or condition.count("(") > condition.count(")"):
            continue
        end = tokens[cuts[place + 1]].start if place + 1 < len(cuts) else None
        first = read(text[start.start : end])
        is_clause = bool(first.main.modal or _COMMAND.fits(first) or first.main.is_condition)
        is_whole = any(clause.verb for clause in read(condition).clauses)
        if end is None or is_clause or (is_whole and first.main.actor and first.main.verb):
            return condition, text[start.start :].rstrip(".! ")
        if is_whole:
            # "When it is down, retry, then stop": no list runs on from such a condition.
            main, rest = read(condition).main, read(text[start.start :].partition("then ")[0])
            is_closed = main.verb == "be" or not main.object
            if is_closed and {"and", "or"}.isdisjoint(rest.words):
                return condition, text[start.start :].rstrip(".! ")
            break
    return "", ""


def _trailing(sentence: Sentence) -> Case | None:
    if len(sentence.clauses) != 2 or "only" in sentence.words:
        return None
    main, condition = sentence.clauses
    word = condition.tokens[0].word
    has_pause = any(token.kind == "pause" for token in (*main.tokens[:-1], *condition.tokens[:-1]))
    if has_pause or not main.verb or main.verb in _ASKING_VERBS or len(condition.tokens) < 4:
        return None
    text = sentence.text[condition.tokens[1].start :].rstrip(".! ")
    if word == "while":
        return Case(main.text, state=text)
    return Case(main.text, text, _KEYWORDS[word]) if word in _KEYWORDS else None


def _ability(sentence: Sentence) -> Ability | None:
    found = _ABILITY.first(sentence)
    if not found or sentence.negated or not _is_subject(found["who"]):
        return None
    action = read(found["action"])
    reason = next((clause for clause in action.clauses if clause.link == "so"), None)
    if reason is None:
        return Ability(_lowered(found["who"]), action.text)
    what, why = action.text[: reason.start].rstrip(", "), action.text[reason.start :]
    return Ability(_lowered(found["who"]), what, why)


def _demand(sentence: Sentence, modal: str, *, is_outcome: bool = False) -> str:
    """A subject, the modal verb and the rest. "MAY NOT" would mean something else."""
    if sentence.is_unspaced or sentence.is_question or (modal == "MAY" and sentence.negated):
        return ""
    if ability := _ability(sentence):
        return " ".join(filter(None, (SYSTEM, modal, "let", *ability)))
    order = _ORDER.first(sentence)
    if order and _is_subject(order["who"]) and not _NO_ORDER.fits(sentence):
        # After a condition, "it" is more likely the thing just named.
        is_system = _ITSELF.fits(read(order["who"])) or (
            order["who"].lower() == "it" and not is_outcome
        )
        who = SYSTEM if is_system else _lowered(order["who"]) if is_outcome else order["who"]
        return " ".join(filter(None, (who, modal, _negation(order["no"]), order["rest"])))
    command = _COMMAND.first(sentence)
    verb = command["verb"].lower() if command else ""
    if command and verb == sentence.main.verb and (is_outcome or _AUTOMATIC.fits(read(verb))):
        rest = verb + command["rest"][len(verb) :]
        return " ".join(filter(None, (SYSTEM, modal, _negation(command["no"]), rest)))
    return _described(sentence, modal, is_outcome=is_outcome)


def _described(sentence: Sentence, modal: str, *, is_outcome: bool) -> str:
    """ "The app emails the owner" is a demand too. A second verb would not agree with the modal."""
    main = sentence.main
    verb = next((t for t in sentence.tokens if t.word in (f"{main.verb}s", f"{main.verb}es")), None)
    if verb is None or not main.verb or main.modal or main.negated or "and" in sentence.words:
        return ""
    who = sentence.text[: verb.start].strip()
    is_system = _ITSELF.fits(read(who))
    if not is_system and not (is_outcome and _is_subject(who)):
        return ""
    rest = sentence.text[verb.end :].rstrip(".! ")
    return f"{SYSTEM if is_system else _lowered(who)} {modal} {main.verb}{rest}"


def _is_subject(phrase: str) -> bool:
    sentence = read(phrase)
    if not sentence.words or len(sentence.clauses) > 1 or sentence.main.link:
        return False
    is_plain = not (sentence.main.negated or sentence.main.modal or "not" in sentence.words)
    is_clause = bool(sentence.main.actor and sentence.main.verb) and len(sentence.words) > 3
    return is_plain and not is_clause and _NOT_A_SUBJECT.isdisjoint(sentence.words)


def _lowered(subject: str) -> str:
    """A subject as it reads mid-sentence. Any other first word may be a name."""
    first = subject.partition(" ")[0]
    is_common = first.lower() in DETERMINERS | {"it", "only", "they"} or _PERSON.fits(read(first))
    return first.lower() + subject[len(first) :] if is_common and first.istitle() else subject


def _negation(word: str) -> str:
    return "never" if word.lower() == "never" else "NOT" if word else ""
