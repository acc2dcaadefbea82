"""Reading a choice that was typed in words."""

import re

from withme_tui.core.errors import WithmeError
from withme_tui.core.language.replies import is_bare, is_closed_question, polarity
from withme_tui.core.language.sentences import sentences
from withme_tui.core.language.signals import count_examples, is_demand
from withme_tui.core.language.words import words
from withme_tui.core.model.questions import Question

_KEEP = r"(?:keep |use |go with |it's )?(?:the )?"
_ONE = r"(?: one)?(?: is (?:right|correct))?(?: please)?"
_SPOKEN = {
    "conflict": (
        rf"{_KEEP}(?:first|earlier|former|old|original){_ONE}|(?:先|前|最初)(?:の(?:方|ほう))?(?:です)?",
        rf"{_KEEP}(?:second|later|latter|last|new(?:er)?){_ONE}|(?:後|あと)(?:の(?:方|ほう))?(?:です)?",
        r"(?:keep |they |they're |they are "
        r"|yes )?both(?: of them)?(?: (?:hold|are|is))?(?: (?:right|true|correct|fine))?"
        r"|(?:they|these|those) (?:don't|do not) (?:conflict|contradict.*|clash)"
        r"|(?:there's |there is |that's )?(?:no|not a) (?:conflict|contradiction)"
        r"|they(?:'ve| have)(?: got)? nothing to do with each other"
        r"|(?:they're|they are|those are) (?:two )?different things"
        r"|(?:両方|どちらも)(?:とも)?(?:正しい|必要)?(?:です)?",
    ),
    "validation": (
        r"accept|done|finish|write (?:it|the spec)",
        r"correct something|correction|change something|edit|訂正(?:する)?",
        r"(?:let's |please )?(?:go |dig )?deeper|more(?: questions)?|ask (?:me )?more|keep going"
        r"|もっと",
    ),
    "references": (
        r"(?:keep )?(?:them )?all(?: of them)?|すべて|全部",
        r"(?:keep )?none(?: of them)?",
    ),
}
_FIRST_CLAUSE = re.compile(r"(?<=\D)[,.!;:、。！](?!\d)| [-–—] | because ")
_BOTH = 3
_HESITATION = re.compile(r"^(?:(?:well|oh|um|erm?|hmm)\W+)+", re.IGNORECASE)
_EXCEPT = re.compile(
    r"\b(?:but|except|not|drop|without|remove|skip|wrong|leave out)\b|以外|除", re.I
)
_SELECTION_WORDS = re.compile(
    r"\b(?:yes|all|but|except|not|drop|without|remove|skip|wrong|leave|out|only|keep|just|and|to"
    r"|is|are|numbers?|for)\b|以外|だけ|のみ|を?除く|と|[\d\W]",
    re.IGNORECASE,
)


def typed_choice(text: str, question: Question) -> int | None:
    """The choice, counted from 1, that the whole text names.

    >>> question = Question(text="?", kind="conflict", choices=("Earlier", "Later", "Both hold"))
    >>> [typed_choice(text, question) for text in ("2", "the first one", "both", "20")]
    [2, 1, 3, None]
    """
    text = _HESITATION.sub("", text)
    said = " ".join(words(text[:100] if _adds_something(text, question) else _opening(text)))
    for number, choice in enumerate(question.choices, 1):
        spoken = _SPOKEN.get(question.kind, ())[number - 1 : number]
        if said in (str(number), " ".join(words(choice))) or any(
            re.fullmatch(pattern, form)
            for pattern in spoken
            for form in (said, said.replace(" ", ""))
        ):
            return number
    if question.choices and is_closed_question(question.text.splitlines()[-1]) and is_bare(text):
        return 1 if polarity(text) else 2
    return None


def choice_before_more(text: str, question: Question) -> tuple[int | None, str]:
    """The choice that an answer makes, and whatever it goes on to say that must be kept.

    >>> question = Question(text="?", kind="conflict", choices=("Earlier", "Later", "Both hold"))
    >>> choice_before_more("The later one. They pay in the shop.", question)
    (2, 'They pay in the shop.')
    """
    if question.kind != "conflict":
        return typed_choice(text, question), ""
    first, *rest = sentences(text) or [""]
    choice = typed_choice(first, question) if rest else None
    if choice is None or (choice == _BOTH and not _adds_something(text, question)):
        return typed_choice(text, question), ""
    return choice, text.partition(first)[2].strip() or " ".join(rest)


def _opening(text: str) -> str:
    return _FIRST_CLAUSE.split(text)[0]


def _adds_something(text: str, question: Question) -> bool:
    """In "Both! They are different things" the rest only explains the choice."""
    return question.kind != "conflict" or is_demand(text) or count_examples(text) > 0


def selected_facts(text: str, count: int) -> list[int] | None:
    """The positions meant by "all but 2" or "only 1, 3-4". None when the text is no selection.

    >>> selected_facts("all but F2", 3), selected_facts("only 1, 3-4", 4)
    ([0, 2], [0, 2, 3])
    """
    # The F keeps a fact's number apart from a choice's, and may be left off in a longer reply.
    text = re.sub(r"(?i)f(?=\d)", "", text)
    ranges = re.findall(r"(\d{1,4})(?:\s*(?:-|–|to)\s*(\d{1,4}))?", text)
    if not ranges or _SELECTION_WORDS.sub("", text):
        return None
    named = {n for low, high in ranges for n in range(int(low), int(high or low) + 1)}
    if outside := [number for number in named if not 1 <= number <= count]:
        raise WithmeError(f"There is no fact F{outside[0]}. They run from F1 to F{count}.")
    leaves_out = bool(_EXCEPT.search(text))
    return [position for position in range(count) if (position + 1 in named) != leaves_out]
