"""Measuring one statement, and giving it its reading."""

from typing import Literal

from withme_tui.core.dharma.moves import moves_in
from withme_tui.core.interview import phrases
from withme_tui.core.interview.ask.wording import in_language
from withme_tui.core.interview.listen.filing import Filed
from withme_tui.core.interview.listen.noise import counted_words
from withme_tui.core.interview.roles import Sense, is_about_themselves, sense_of
from withme_tui.core.language.patterns import Pattern
from withme_tui.core.language.sentence import read
from withme_tui.core.language.signals import count_examples, is_demand, is_hedged
from withme_tui.core.model.dimensions import USUAL_SECTION
from withme_tui.core.model.statements import IDEA, Role, Statement

Place = Literal["answer", "about_the_product", "volunteered"]
"""It opens the answer to the question that it is filed under; it came up in an answer about what is
to be built; or it is a note, or part of their story."""

# What an answer to one of these is, when its own words do not say.
_ROLE_BY_FACET: dict[str, Role] = {
    "problem": "background",
    "today": "background",
    "occasion": "background",
    "affected": "background",
    "assumptions": "background",
    "risks": "background",
    "rethink": "background",
    "motives": "motive",
    "priority": "motive",
    "trade_off": "motive",
    "success": "motive",
}
_NAMES_THE_PRODUCT = Pattern(
    "^ please? (build|make|create|develop|write|need|want|look for) me|us?"
    " (a|an|some|somthing|something)"
)
_HOW_THINGS_ARE = ("problem", "today", "occasion")
_DESCRIBES_THEM = ("users", "volume")
_STATES_A_RULE = Pattern(
    "(is|are) (sent|shown|stored|kept|exported|saved|signed|charged|printed|deleted|paid|issued)",
    "^ (it|the app|the system|the tool|the site) !>is|was|takes|gets",
    "^ each|every|only|never|always|when|if|once !already",
    "(i|we) (take|add|give|offer|keep) .. @money|@percent",
    "(i|we) (only|never|always|charge|require|allow|accept|refund)",
)
_DESCRIBES = Pattern(
    "^ (the|our) _? (club|shop|company|firm|team|school|business|farm|office|charity|salon|clinic"
    "|practice|warehouse|hall|building|church|studio|gym|restaurant|factory|village) (has|is)",
    "^ our _ _? (is|are|has|have|employs|runs|uses|gets) !>to",
    "^ (most|many|some|half|all) of our",
    "^ (most|many) (of the)? _ !must|should",
    "^ the _ is (a|an) _ (application|package|monolith|codebase)",
    "^ (the|our) _ _? is (written|built) in",
    "^ ..4 (already|now) !>exists !if|when|that|who",
    "(is|are) (slow|unreliable|flaky|outdated|often|always late)",
)
_OF_THEMSELVES = Pattern("^ ..2 i (am|have|do not have|was|had|think|expect|hope|like) !>to")
_HAS = Pattern("^ ..2 (i|we|there) (have|has|are|is|am|run|own|got)")


def measured(statement: Statement) -> Statement:
    """The statement with all the counts that follow from its words."""
    sentence = statement.sentence
    counted = counted_words(sentence)
    is_timid = sentence.is_question and sentence.is_fragment
    return statement.but(
        words=counted,
        examples=count_examples(sentence) if counted else 0,
        hedged=statement.form != "code" and (is_timid or is_hedged(sentence)),
        dharma=moves_in(sentence),
    )


def filed_as(statement: Statement, filed: Filed, language: str) -> Statement:
    facet = filed.facet
    return statement.reread(
        dimension=facet.dimension,
        facet=facet.id,
        covers=facet.covers,
        label=in_language(facet, language).label,
        section=facet.section or USUAL_SECTION[facet.dimension],
        settles=filed.settles,
    )


def with_role(
    statement: Statement, language: str, place: Place | None = "volunteered"
) -> Statement:
    """Read the role from the words and their lead-in. With no place, only plain words change it."""
    sense = None if statement.form == "code" else _own_sense(statement)
    if place is None and statement.role != "open" and not (sense and sense.is_plain):
        return statement
    sense = sense or _sense_by_place(statement, place)
    doubt = "" if sense.is_plain else phrases.DOUBTS[sense.role].said(language)
    strength = (sense.strength or "must") if sense.role == "requirement" else None
    is_hedged_wish = statement.hedged and sense.role in ("requirement", "exclusion")
    statement = statement.but(hedged=is_hedged_wish and strength != "could")
    doubt = phrases.DOUBT_HEDGED.said(language) if statement.hedged else doubt
    return statement.reread(role=sense.role, strength=strength, doubt=doubt)


def _own_sense(statement: Statement) -> Sense | None:
    own = sense_of(statement.sentence)
    if statement.facet == IDEA:
        main = statement.sentence.main
        is_task = main.is_imperative and not _NAMES_THE_PRODUCT.fits(statement.sentence)
        return own if own and (is_task or main.modal == "must") else Sense("background")
    if statement.lead_in.endswith((":", "：")):
        # "We don't need:" or "It must never:" speaks for all that stands under it.
        led = sense_of(read(statement.lead_in.rstrip(":：")))
        if led and led.is_plain and (led.strength != "must" or not own or not own.is_plain):
            return led
    if statement.asked and own and (own.strength == "must" or not own.is_plain):
        # A few words are no demand by themselves: "Take payments" is what the question made it.
        return own if is_demand(statement.sentence) else None
    return own


def _sense_by_place(statement: Statement, place: Place | None) -> Sense:
    """Where the words leave it open. Only a short answer is ever excluded by its question."""
    sentence, facet = statement.sentence, statement.general_facet
    leans = bool(statement.asked)
    if statement.reading.section == "out_of_scope" and leans and place == "answer":
        return Sense("exclusion", is_plain=sentence.is_fragment)
    role = _ROLE_BY_FACET.get(facet)
    is_theirs = is_about_themselves(sentence)
    # To miss a requirement costs a builder more than to number a remark about today.
    if not leans and _STATES_A_RULE.fits(sentence):
        return Sense("requirement")
    sets_a_figure = facet not in _HOW_THINGS_ARE and bool(
        statement.examples and sentence.quantities
    )
    if role and place == "answer" and not sets_a_figure:
        return Sense(role, is_plain=leans or (is_theirs and facet not in _HOW_THINGS_ARE))
    if leans or sentence.is_fragment:
        return Sense("requirement")
    if facet in _DESCRIBES_THEM and _HAS.fits(sentence):
        return Sense("background")
    if is_theirs and _OF_THEMSELVES.fits(sentence):
        return Sense("background", is_plain=False)
    describes = facet in ("problem", "occasion") or is_theirs or _DESCRIBES.fits(sentence)
    if describes and place == "volunteered" and not sentence.negated:
        return Sense("background", is_plain=False)
    return Sense("requirement", is_plain=not (role or describes))
