"""Remarks about the conversation itself, which say nothing of the product."""

from withme_tui.core.language.clean import straighten
from withme_tui.core.language.patterns import compiled

_LONGEST_REMARK = 100
_AROUND = (
    r"(?:oh|gosh|god|well|so|and|but|ok|okay|right|sorry|anyway|again|honestly|please|dear|love"
    r"|mate|now|here|though|i know|a bit|at all|lol|ha|haha|hi|hiya|hello|hey)"
)
_REMARKS = (
    # Opening and closing a letter
    r"(?:hi|hiya|hello|hey|good (?:morning|afternoon|evening))(?: there| all| team| everyone)?",
    r"(?:i )?hope (?:you(?:'re| are)|this finds you|all is) (?:doing |keeping )?(?:well|ok|good)",
    r"(?:(?:best|kind|warm) (?:regards|wishes)|regards|many thanks|thanks in advance)(?:, \w+)?",
    r"(?:i'm )?not sure (?:if )?(?:i'm in|this is) the right place",
    r"こんにちは|はじめまして|お世話にな(?:ります|っております)",
    # Checking that they were understood
    r"(?:(?:i )?hope|does|did|do|if) (?:that|this|any of (?:that|this)|i) (?:all )?"
    r"(?:makes? (?:any )?sense|helps?|answers? (?:it|(?:the|your) question))",
    r"(?:is|was) (?:that|this) (?:ok|okay|all ?right|right|enough|clear|any (?:help|use|good)"
    r"|too (?:much|vague)|what you (?:meant?|wanted|need(?:ed)?|were after))",
    r"make sense|am i making (?:any )?sense|(?:do |if )?you (?:know|see) what i mean|i see",
    # Apologising, and finding their feet
    r"i(?:'m| am) (?:rambling|waffling|babbling|going on|getting (?:ahead of myself|off track))",
    r"sorry (?:for|about) (?:the|my|all the) (?:rambl\w+|waffle|essay|long \w+|typos?|english)",
    r"(?:that's|that is|it's) above my pay grade|long story",
    r"i digress|where was i|where (?:do i|to) (?:even )?(?:start|begin)|bear with me",
    r"i(?:'m| am) not (?:being )?(?:much|very) help(?:ful)?",
    r"(?:thanks\W+)?let me know if you (?:need|have|want)(?: \w+){1,4}",
    # The interview
    r"(?:is this|are we) (?:nearly|almost) (?:finished|done|over|there)(?: yet)?",
    r"are we (?:finished|done)(?: yet)?|how many (?:more )?questions(?: \w+){0,3}",
    r"how much longer(?: (?:is|will) this(?: take)?)?|you asked|you brought it up",
    r"(?:that's |that is )?(?:the )?wrong question|(?:what a |that's a )?(?:silly|stupid) question",
    r"see (?:the|my) [\w -]{1,30} above",
    r"(?:that's|that is|this is|for) the (?:second|third|fourth|fifth|last|umpteenth) time"
    r"(?: you've asked)?(?:, (?:no|they don't|it doesn't))?",
    r"(?:because )?you (?:just )?asked(?: me)?(?: (?:what|which|who|how|about|that)\b.*)?",
    r"you (?:haven't|didn't) (?:listed|list|shown|show|said|say)(?: me)? (?:anything|any|which)",
    r"(?:these|those|they) (?:don't|do not) (?:conflict|contradict(?: each other)?|clash)",
    r"i(?:'m| am) not sure (?:if )?(?:this|it) is (?:even )?a software \w+(?: really)?",
    r"the (?:purpose|idea|summary|data|behaviou?r) is wrong|えっ?",
    r"is that the (?:sort|kind) of thing(?: you mean)?|does that count",
    r"(?:これで|こんな感じで)(?:いい|良い|大丈夫|伝わり)(?:です|ます|でしょう)か",
    r"(?:長くなって|話がそれて|説明が下手で)(?:しまい|しまって)?、?すみません",
    r"(?:どうぞ)?よろしくお願い(?:いた)?します|あと何問(?:あります|です)か",
)
_CHATTER = rf"\W*(?:{_AROUND}\W+)*(?:{'|'.join(_REMARKS)})(?:\W+{_AROUND})*\W*"


def is_chatter(sentence: str) -> bool:
    """
    >>> [is_chatter(s) for s in ("Sorry, I'm rambling.", "Is that okay?", "Is the room free?")]
    [True, True, False]
    """
    if len(sentence) > _LONGEST_REMARK:
        return False
    return bool(compiled(_CHATTER).fullmatch(straighten(sentence).lower()))
