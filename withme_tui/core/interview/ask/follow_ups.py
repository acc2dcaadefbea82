"""Questions that the person's own words raise, each quoting the clause that raised it."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from withme_tui.core.interview.ask.audiences import is_an_engineer
from withme_tui.core.interview.ask.grounds import grounds, is_said_again
from withme_tui.core.interview.ask.moves import Move, table, whole
from withme_tui.core.interview.phrases import Phrase
from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.language.clean import shorten
from withme_tui.core.language.patterns import Pattern
from withme_tui.core.language.sentence import Sentence, read
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.questions import FollowUp, Question, QuestionKind
from withme_tui.core.model.statements import IDEA, Statement
from withme_tui.core.packs.library import PackLibrary

_MOST_IN_AN_ANSWER = 8
_MOST_WAITING = 12
_MOST_LOOKED_BACK = 60
_LONGEST_OPEN_QUESTION = 200
# An answer filed under one of these would be read as a story, a motive or a thing left out.
_HOLDS_NO_RULES = (IDEA, "problem", "today", "motives", "success", "priority", "out_of_scope")
_YOU_SAID = Phrase("You said “{quote}”. {question}", "「{quote}」とのことですが、{question}")
_LEFT_OPEN = Phrase(
    "The spec leaves this open: “{quote}” {question}",
    "仕様書では「{quote}」が未決です。{question}",
)
_DEFINES = Pattern("means|meaning|defined|counts|if|when|@number|とは|以上")


def with_follow_ups(state: Interview, fresh: Sequence[Statement], world: Surroundings) -> Interview:
    """Add what fresh statements raise, and close what they explain or what is no longer said."""
    changed, recent = {statement.id for statement in fresh}, latest(state)
    kept = {
        f.id: f
        for f in state.follow_ups
        if state.statement(f.statement).status == "live"
        if f.asked or not f.move or (f.statement not in changed and _is_timely(f, recent))
    }
    for follow_up in _raised(state, fresh, world.packs):
        waiting = sum(not f.asked and not f.answered for f in kept.values())
        if waiting < _MOST_WAITING and not any(_is_same(follow_up, f) for f in kept.values()):
            kept[follow_up.id] = follow_up
    follow_ups = (
        f.but(answered=True)
        if not f.answered and _is_explained(f, state.live if f.statement in changed else fresh)
        else f
        for f in kept.values()
    )
    return state.but(follow_ups=tuple(follow_ups))


def latest(state: Interview) -> set[str]:
    """The statements made since the last planned question, which a follow-up may come upon."""
    found: set[str] = set()
    for turn in reversed(state.turns):
        found.update(turn.statements)
        question = turn.question
        if question and question.kind in ("opening", "validation"):
            break
        if question and question.is_budgeted and not question.follow_up and question.kind != "why":
            break
    return found


def move_of(follow_up: FollowUp) -> Move | None:
    return table().moves.get(follow_up.move)


def said_back(quote: str, question: str, language: str) -> str:
    return _YOU_SAID.said(language, quote=quote, question=question) if quote else question


def question_for(follow_up: FollowUp, state: Interview, kind: QuestionKind) -> Question:
    move, language = table().moves[follow_up.move], state.language
    words = {"it": follow_up.subject, "quote": follow_up.quote}
    frame = _LEFT_OPEN if move.reason == "open" else _YOU_SAID
    asked = move.question[language]
    return Question(
        text=frame.said(language, quote=follow_up.quote, question=asked.format(**words)),
        kind=kind,
        dimension=follow_up.dimension,
        facet=follow_up.facet,
        follow_up=follow_up.id,
        about=(follow_up.statement,),
        label=move.label[language].format(**words),
        ideas=move.ideas.get(language, ()),
        why=table().reasons[move.reason][language],
        wording=move.question["en"].replace("{it}", "{term}"),
        importance=follow_up.importance,
    )


def _is_timely(follow_up: FollowUp, recent: set[str]) -> bool:
    move = move_of(follow_up)
    return move is not None and (move.lasts or follow_up.statement in recent)


def _is_same(new: FollowUp, known: FollowUp) -> bool:
    """One word is pinned down once, and so is one vague wish, however often they come up."""
    if new.move != known.move:
        return False
    is_one_word = table().moves[new.move].lasts and new.subject.lower() == known.subject.lower()
    return new.statement == known.statement or (is_one_word and new.reason != "open")


def _is_explained(follow_up: FollowUp, statements: Sequence[Statement]) -> bool:
    others = (s for s in statements if s.id != follow_up.statement and s.role != "open")
    if follow_up.reason == "term":
        word = set(read(follow_up.subject).words)
        return any(word <= set(s.sentence.words) and _defines(s.sentence) for s in others)
    move = move_of(follow_up)
    if follow_up.reason == "vague" and move and move.facet:
        return any(s.examples and move.facet in s.reading.settles for s in others)
    return False


def _defines(sentence: Sentence) -> bool:
    return "=" in sentence.text or _DEFINES.fits(sentence)


def _raised(state: Interview, fresh: Sequence[Statement], packs: PackLibrary) -> Iterator[FollowUp]:
    typed = [s for s in fresh if s.author == "person" and s.form != "code" and s.status == "live"]
    for statement in (s for s in typed if s.source and s.role == "open"):
        quote = shorten(statement.quotation, _LONGEST_OPEN_QUESTION)
        yield _follow_up("open", statement, "", quote, packs)
    typed = [s for s in typed if not s.source and s.role not in ("open", "motive")]
    is_engineer = is_an_engineer(state)
    is_a_brief = len(typed) > _MOST_IN_AN_ANSWER
    ledger = [s for s in state.live[-_MOST_LOOKED_BACK:] if s.role != "open"]
    for statement, following in zip_longest(typed, typed[1:]):
        turn = state.turns[statement.turn - 1] if _has_turn(state, statement) else None
        question = turn.question if turn else None
        if is_said_again(statement, turn):
            continue
        asked = packs.facet(question.facet) if question and question.facet else None
        after = packs.general(asked).id if asked else ""
        for name in table().raising.fitting(read(statement.quotation)):
            move = table().moves[name]
            if (is_a_brief and not move.lasts) or not _applies(move, statement, after, is_engineer):
                continue
            # Someone who has just been asked to qualify a rule is not asked to qualify that too.
            if move.reason == "absolute" and question and question.follow_up:
                continue
            if found := grounds(name, statement, following, ledger):
                yield _follow_up(name, statement, found.subject, found.quote, packs)
        is_new = question is not None and question.check == "anything_missed"
        if is_new and _is_a_feature(statement) and (quote := whole(read(statement.quotation))):
            yield _follow_up("feature", statement, "", quote, packs)


def _has_turn(state: Interview, statement: Statement) -> bool:
    return 0 < statement.turn <= len(state.turns)


def _applies(move: Move, statement: Statement, after: str, is_engineer: bool) -> bool:
    if statement.facet == IDEA:
        fits_role = move.on_the_idea
    else:
        by_role = {"background": move.on_background, "exclusion": move.on_exclusions}
        fits_role = by_role.get(statement.role, True) and not statement.hedged
    return (
        fits_role
        and move.audience != ("owner" if is_engineer else "engineer")
        and after not in move.not_after
        and (not move.only_after or after in move.only_after)
    )


def _is_a_feature(statement: Statement) -> bool:
    """Something that it should do, and not a limit, a test or a word of thanks."""
    return (
        statement.role == "requirement"
        and statement.dimension in ("behavior", "data")
        and not statement.sentence.negated
        and len(statement.sentence.keywords) > 1
    )


def _follow_up(
    name: str, statement: Statement, subject: str, quote: str, packs: PackLibrary
) -> FollowUp:
    move = table().moves[name]
    home = packs.facet(move.facet) if move.facet else None
    beside = statement.facet if statement.general_facet not in _HOLDS_NO_RULES else ""
    return FollowUp(
        id=f"{statement.id}.{name}",
        reason=move.reason,
        move=name,
        subject=subject,
        quote=quote,
        statement=statement.id,
        facet=move.facet or beside or "rules",
        dimension=home.dimension if home else statement.dimension if beside else "behavior",
        importance=min(5, round(move.worth)),
    )
