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
_REFERS_BACK = Pattern(
    "^ and? (they|he|she|it is|it was|it has been|it does not|it can not be)",
    "^ ...5 (it|them|that|those) $ !@modal",
)
_ADDS_A_DETAIL = Pattern("^ (@preposition|only|just|not|nothing|nobody|forever|always)")
_RULES_IT_OUT = Pattern("^ (that|those|they|it|which)? ...2 (out of|not in) (scope|it|this) $")
_LONGEST_DETAIL = 5
_WANTED_INSTEAD = Pattern("^ (just|only|but|keep)")
_SETS_THE_SCENE = Pattern(
    "^ (@preposition|@adverb|also|today|then|oh|well|so|ok|actually|sorry|and)"
)
_PUTS_A_CASE = Pattern("if|when|whenever|once|after", "場合|とき|たら")


def carries_on(sentence: Sentence) -> bool:
    """It goes on with the last sentence's point, and so is about the same thing."""
    return _CARRIES_ON.fits(sentence)


def points_back(sentence: Sentence) -> bool:
    is_short = sentence.is_fragment and len(sentence.words) <= _LONGEST_DETAIL
    is_a_detail = is_short and (len(sentence.words) <= 2 or _ADDS_A_DETAIL.fits(sentence))
    return is_a_detail or carries_on(sentence) or _REFERS_BACK.fits(sentence)


def rules_out_the_last(sentence: Sentence) -> bool:
    """As the second half of "Honey sales. Out of scope." does."""
    return _RULES_IT_OUT.fits(sentence)


def needs_its_question(
    sentence: Sentence, question: Question, facet: str, last: Statement | None
) -> bool:
    """`facet` is the general one that was asked about, and `last` the answer's sentence before."""
    is_turned_round = facet in TURNED_ROUND
    if is_turned_round and _WANTED_INSTEAD.fits(sentence):
        return False
    if facet == "reject":
        # What fails a review may be told as a thing that is there, or as one that is missing.
        is_part = last is None or sentence.is_fragment or sentence.words[:1] in (("or",), ("if",))
        return is_part and not any(clause.modal for clause in sentence.clauses)
    if last:
        follows_a_short_answer = bool(last.asked) and last.sentence.is_fragment
        is_short = sentence.is_fragment and not rules_out_the_last(sentence)
        return is_short and (follows_a_short_answer or is_turned_round or bool(question.about))
    clauses, main = sentence.clauses, sentence.main
    has_a_case = any(clause.is_condition for clause in clauses)
    if sentence.is_fragment or sentence.words[:1] == ("that",) or main.is_condition:
        return True
    if is_turned_round and sentence.words[0].endswith("ing") and not main.modal:
        return True
    if is_turned_round:
        return not (main.actor or main.modal or has_a_case or any(c.negated for c in clauses))
    # "Skip the row" says what to do, and only the question says when.
    if main.is_imperative and not has_a_case:
        return bool(question.about) or _PUTS_A_CASE.fits(read(question.text))
    opens_with_a_phrase = not (clauses[0].verb or clauses[0].modal or clauses[0].is_condition)
    stands = any(c.actor or c.is_imperative for c in clauses if not c.is_condition)
    return opens_with_a_phrase and not (stands and _SETS_THE_SCENE.fits(sentence))
