"""Words that negate, compare or scale, so that the number beside them is not the value."""

import re
from collections.abc import Container, Sequence

from companion.check.concordance import Concordance
from companion.core.reading import Reading

_WORDS = r"""not no never neither nor cannot \w+n['’]t hardly unlike except instead without
    than less fewer more least most under over below above beyond within between up.to short shy
    exceed\w* surpass\w* (?:low|high|small|larg|bigg|great)er (?:in|de)creas\w+.by off.by
    twice thrice (?:doubl|tripl|quadrupl|halv|squar|cub)(?:e[ds]?|ing) half third quarter tenth
    \w*fold times multiplied divided plus minus root log logarithm reciprocal inverse factor"""
_NEGATIONS = ("not", "no", "never", "cannot", "不", "没", "未")
_QUALIFIER = re.compile(
    rf"\b(?:{'|'.join(_WORDS.split())})\b|[×÷/不没沒未非倍半超]|[大小多少高低][于於]|[至最][少多]|以[上下]",
    re.IGNORECASE,
)


def put_in(text: Concordance, within: range, own: Container[str], read: Sequence[Reading]) -> str:
    """The first among these tokens that is neither one of the cue's `own` nor part of a number."""
    source, (_, start, end) = text.manuscript.text, text.stretch(within.start, within.stop)
    for found in _QUALIFIER.finditer(source, start, end):
        in_a_number = any(each.start <= found.start() < each.end for each in read)
        if not in_a_number and text.keys[text.index_at(found.start())] not in own:
            return found[0]
    return ""


def left_out(own: Sequence[str], keys: Container[str]) -> str:
    """A negation among the cue's `own` words that the text's `keys` lack."""
    return next((key for key in own if key in _NEGATIONS and key not in keys), "")
