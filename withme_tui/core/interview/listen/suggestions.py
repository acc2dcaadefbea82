"""Taking a suggested answer by pointing at it: "the second one", "go with that"."""

from typing import NamedTuple

from withme_tui.core.language.patterns import Classes, Pattern
from withme_tui.core.language.sentence import read
from withme_tui.core.model.questions import Question
from withme_tui.core.model.statements import Author

_LONGEST_POINTER = 200
_CLASSES = Classes(
    {
        "lead": ["(yes|yeah|yep|ok|okay|sure|hmm|um|probably|maybe|i think|,)+"],
        "good": "good fine right ok okay sensible great perfect prudent wise fair reasonable best",
        "take": ["(let us|i will|we will|please)? (go with|take|use|pick|choose|do|like)"],
    }
)
_ORDINAL = Pattern(
    "^ @lead? @take? the|your {place: first|second|third|fourth|last|1st|2nd|3rd|4th}"
    " (one|option|suggestion|idea|example)? (please|i think|is fine|sounds good)?",
    "^ @lead? @take? {place: first|second|third|fourth|last} (one|option|suggestion) please?",
    "^ @lead? @take? (option|suggestion|number) {place: 1|2|3|4|one|two|three|four} please?",
    "^ {place: 1|2|3|4|一|二|三} (つ目|番目) (です|で|でお願いします)?",
    classes=_CLASSES,
)
_RECOMMENDED = Pattern(
    "^ @lead? @take (that|it|this|what you recommend) one? please?",
    "^ @lead? @take your recommendation|suggestion please?",
    "^ @lead? {named: ..4} (sounds|is|looks|seems|would be) @adverb? @good (to me|by me|for us)?",
    "^ @lead? {named: ..4} ((will|would|should) (do|work)|works|makes sense|suits)"
    " (nicely|fine|for me|for us|me|us)?",
    "^ @lead? {named: _ ..2} it is",
    "^ @lead? (good (idea|call|plan|shout)|go for it|do that|fine by me|why not)",
    "^ (yes|yeah|yep|ok|okay|sure|agreed|fine|as recommended) (,? (please|that|do that))?",
    "^ (はい|それで) (,? お願いします)?",
    classes=_CLASSES,
)
_PLACES = "first 1st 1 one 一|second 2nd 2 two 二|third 3rd 3 three 三|fourth 4th 4 four".split("|")
_GOES_ON = ("but", "except", "plus", "though", "although", "because")


class Taken(NamedTuple):
    """A suggestion that is now the person's answer."""

    text: str
    author: Author
    words: str
    """What they pointed at it with."""
    rest: str


def suggestion_taken(text: str, question: Question) -> Taken | None:
    if not (question.ideas or question.recommendation):
        return None
    sentence = read(text[:_LONGEST_POINTER])
    author: Author = "withme"
    if match := _ORDINAL.first(sentence):
        place = match["place"].lower()
        position = next((n for n, names in enumerate(_PLACES) if place in names.split()), -1)
        suggested = question.ideas[position] if position < len(question.ideas) > 0 else ""
        author = question.author if question.author in ("model", "agent") else author
    elif match := (question.recommendation and _RECOMMENDED.first(sentence)) or None:
        # "Five days will do" takes it only if five days is what was recommended.
        is_the_same = {*read(match["named"]).keywords} <= {*read(question.recommendation).keywords}
        is_meant = is_the_same and not any(t.denies for t in read(match.text).tokens[:-1])
        suggested = question.recommendation if is_meant else ""
        author = _recommender(question)
    else:
        return None
    following = next((token for token in sentence.tokens if token.start >= match.end), None)
    # "The second one is half price" points at nothing.
    stops_there = following is None or following.kind == "pause" or following.word in _GOES_ON
    if not suggested or not stops_there:
        return None
    return Taken(suggested, author, match.text, text[match.end :].lstrip(" ,.;:!-–—、。"))


def recommendation_taken(text: str, question: Question) -> Taken:
    """The caller vouches for the yes. Which words say it is unknown, so all of them are kept."""
    return Taken(question.recommendation, _recommender(question), "", text)


def _recommender(question: Question) -> Author:
    return "agent" if question.author == "agent" else "model"
