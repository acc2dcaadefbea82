"""Ideas that pull against each other. They are a reason to ask, and never evidence."""

from withme_tui.core.language.patterns import Pattern
from withme_tui.core.language.sentence import Sentence

# Each row has a sweeping rule, and then what would break it.
_PARTICULAR = (
    (
        "+anonymous|anonymously|unattributed|=confidential|=secret",
        "+see|show|know|tell|list .. who|whose|name, +=named|identify|real-name|their-name|by-name",
    ),
    (
        "+private|privately|members-only|invite-only|confidential|internal-only, ~public",
        "+public|publicly|stranger|search-engine|outsider|the-world, +anyone|anybody can|with|who",
    ),
    (
        "+offline|air-gapped, no|without .. internet|signal|network|wifi|connection",
        "+=live|online|cloud|real-time|realtime|server|api|internet",
    ),
    (
        "+locally|on-device|on-premises|on-prem, ~leave .. device|phone|building|machine|network",
        "+cloud|aws|azure|openai|third-party|hosted|saas",
    ),
    ("~weekend, weekdays only, only .. weekdays, monday to friday", "+saturday|sunday|weekend"),
    (
        "~account|login|log-in|sign-in|sign-up|register",
        "+password|log-in|login|sign-in|their-account|profile|register",
    ),
    (
        "~keep|store|collect|hold|take|ask ... phone|contact|address|personal",
        "+text|sms|ring|email|address|date-of-birth",
    ),
    (
        "~analytics|telemetry|=tracking, store|keep|collect|record|log nothing",
        "+analytics|dashboard|history|statistics|stats|track|usage",
    ),
    (
        "just|only .. =me|myself, single-user|nobody-else",
        "+staff|colleague|team|everyone|their-own|assistant|=others",
    ),
    (
        "+first-come|at-random|randomly, whoever ... first, in the order",
        "+choose|pick|decide|priority|allocate|assign|jump",
    ),
    (
        "+abort|roll-back|all-or-nothing|halt, +stop|fail|reject .. whole|entire|everything",
        "+skip|carry-on|continue|the-rest|partial|keep-going",
    ),
    ("~cash|on-the-day, +cashless|in-advance|up-front|upfront", "+cash|on-the-day|on-arrival"),
    ("+one-way|read-only", "+two-way|both-ways|write-back|sync-back"),
)
# These words turn up everywhere.
_COMMON = (
    (
        "+=free !>text|slot|time|space|up|to, ~pay|charge, no charge|fee|cost",
        "+pay|charge|fee|subscription|cost|price, @money",
    ),
    (
        "+automatically|straight-away|instantly|immediately|unattended,"
        " ~approve|approval|=checking",
        "+approve|approval|sign-off|review|moderate|vet|by-hand|manually, until|till ... ok|look",
    ),
    (
        "+immutable|append-only|read-only|unchangeable|=frozen|=final|=locked,"
        " @not .. be|get =changed|edited|altered|modified",
        "+edit|overwrite|amend|change|modify|update|rewrite|reopen|correct|=write",
    ),
    (
        "+forever|for-ever|indefinitely|permanently|for-good, ~delete|remove|expire",
        "+delete|purge|wipe|expire|prune|remove|erase",
    ),
    ("+delete|purge|wipe|discard|thrown-away", "+keep|kept|retain|archive"),
    ("+optional|opt-in|voluntary", "+mandatory|compulsory|required|must|have-to"),
    ("unlimited|no-limit|no-cap, as many|much|long ... as", "+cap|limit|maximum|max|at-most"),
    ("+push", "+pull|poll"),
)
_ROWS = [[Pattern(*side.split(", ")) for side in row] for row in (*_PARTICULAR, *_COMMON)]


def is_common(row: int) -> bool:
    return row >= len(_PARTICULAR)


def sides_taken(sentence: Sentence) -> tuple[frozenset[int], frozenset[int]]:
    """The rows in which a sentence states the rule, and those in which it would break it."""
    rules = {row for row, (rule, _) in enumerate(_ROWS) if rule.fits(sentence)}
    breaks = {row for row, (_, breach) in enumerate(_ROWS) if breach.fits(sentence)}
    return frozenset(rules - breaks), frozenset(breaks - rules)
