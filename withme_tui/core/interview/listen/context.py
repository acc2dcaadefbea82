"""Whether a sentence needs its question, or the sentence before it, in order to be understood."""

from withme_tui.core.language.patterns import Pattern
from withme_tui.core.language.sentence import Sentence, read
from withme_tui.core.model.questions import Question
from withme_tui.core.model.statements import Statement

# An answer to one of these is the opposite of what it says: "Email them at night."
TURNED_ROUND = ("never", "out_of_scope", "reject")

_CARRIES_ON = Pattern(
    "^ (that|this|these|those) (@modal|is|are|was|has|have|goes|means|includes|way)",
    "^ (which|both|so|because|but|otherwise|then|except|unless|or|nor|for example)",
    "^ oh? ,? and (who|what|which|where|whether|how|their|its)",
    "^ make (it|that|them)",
    "^ (just|only) (me|us) $",
    "^ (nobody|no one|nothing) else $",
)
# "It must…" is the product, whatever came before.
_REFERS_BACK = Pattern("^ and? (they|he|she|it is|it was|it can not be)")
_WANTED_INSTEAD = Pattern("^ (just|only|but|keep)")
_SETS_THE_SCENE = Pattern(
    "^ (@preposition|@adverb|also|today|then|oh|well|so|ok|actually|sorry|and)"
)
_PUTS_A_CASE = Pattern("if|when|whenever|once|after", "場合|とき|たら")


def carries_on(sentence: Sentence) -> bool:
    """It goes on with the last sentence's point, and so is about the same thing."""
    return _CARRIES_ON.fits(sentence)


def points_back(sentence: Sentence) -> bool:
    return carries_on(sentence) or _REFERS_BACK.fits(sentence)


def needs_its_question(
    sentence: Sentence, question: Question, facet: str, last: Statement | None
) -> bool:
    """`facet` is the general one that was asked about, and `last` the answer's sentence before."""
    is_turned_round = facet in TURNED_ROUND
    if is_turned_round and _WANTED_INSTEAD.fits(sentence):
        return False
    if facet == "reject":
        # What fails a review may be told as a thing that is there, or as one that is missing.
        return not any(clause.modal for clause in sentence.clauses)
    if last:
        follows_a_short_answer = bool(last.asked) and last.sentence.is_fragment
        return sentence.is_fragment and (follows_a_short_answer or is_turned_round)
    clauses, main = sentence.clauses, sentence.main
    has_a_case = any(clause.is_condition for clause in clauses)
    if sentence.is_fragment or sentence.words[:1] == ("that",) or main.is_condition:
        return True
    if is_turned_round:
        return not (main.actor or main.modal or has_a_case or any(c.negated for c in clauses))
    # "Skip the row" says what to do, and only the question says when.
    if main.is_imperative and not has_a_case:
        return bool(question.about) or _PUTS_A_CASE.fits(read(question.text))
    opens_with_a_phrase = not (clauses[0].verb or clauses[0].modal or clauses[0].is_condition)
    return opens_with_a_phrase and not _SETS_THE_SCENE.fits(sentence)
