"""Judges a manuscript's arithmetic. A sum that is in doubt is skipped, not flagged."""

from collections.abc import Iterable, Iterator

from companion.check.arithmetic.equalities import Equality, signs, work_out
from companion.check.arithmetic.excuses import excuse
from companion.check.arithmetic.shares import check_shares
from companion.check.arithmetic.sides import Side, sides
from companion.check.arithmetic.totals import check_totals
from companion.check.arithmetic.verdicts import finding, judged, stretch
from companion.check.concordance import SAME
from companion.check.findings import Finding, Skipped, Stretch
from companion.check.manuscript import Manuscript
from companion.core.calculator import Unworkable
from companion.core.calculator.operations import TOO_LARGE
from companion.core.reading import Token, Tokens


def check_sums(
    manuscript: Manuscript, tokens: Tokens, false_sums: Iterable[str] = ()
) -> Iterator[Finding | Skipped]:
    """One result for each equals sign, share and total. `false_sums` are wrong on purpose."""
    for at, outcome in equalities(manuscript, tokens, false_sums):
        if isinstance(outcome, str):
            yield Skipped(at, outcome)
        else:
            numbers = [judged(manuscript, tokens, item) for item in outcome.items]
            yield finding(at, stretch(manuscript, tokens, outcome.working).text, numbers)
    yield from check_shares(manuscript, tokens)
    yield from check_totals(manuscript, tokens)


def equalities(
    manuscript: Manuscript, tokens: Tokens, false_sums: Iterable[str]
) -> Iterator[tuple[Stretch, Equality | str]]:
    """Each one worked out, or with the reason why it is not judged."""
    intended = {_spelling(Tokens(text, tokens.decimal_comma)[:-1]) for text in false_sums}
    for sign in signs(tokens):
        left, right = sides(tokens, sign)
        first, stop = left.within.start, right.within.stop
        at = Stretch(manuscript, tokens[first].start, tokens[stop - 1].end)
        if fault := left.fault or right.fault:
            yield at, fault
        elif intended and _spelling(tokens[first:stop]) in intended:
            yield at, "false on purpose"
        else:
            yield at, _outcome(at, tokens, sign, left, right)


def _outcome(at: Stretch, tokens: Tokens, sign: int, left: Side, right: Side) -> Equality | str:
    try:
        equality = work_out(tokens, sign, left.within, right.within)
        if equality.fit != "off":
            return equality
        return left.doubt or right.doubt or excuse(at, *equality) or equality
    except Unworkable as reason:
        return str(reason)
    except OverflowError:
        return TOO_LARGE


def _spelling(tokens: Iterable[Token]) -> tuple[object, ...]:
    return tuple(token.numeral or SAME.get(token.key, token.key) for token in tokens)
