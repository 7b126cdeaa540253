"""What was not read, by reason, with neighbouring lines taken together."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from companion.check.account import Ledger
from companion.check.manuscript import Place


@dataclass
class UnreadRun:
    first: Place
    last: Place
    numerals: int
    example: str

    def goes_on_at(self, place: Place, after_text: bool) -> bool:
        same_page = place._replace(line=0) == self.last._replace(line=0)
        step = place.line - self.last.line
        return same_page and step >= 0 and (step <= 1 or not after_text)


def unread_runs(ledgers: Iterable[Ledger]) -> dict[str, list[UnreadRun]]:
    found: dict[str, list[UnreadRun]] = defaultdict(list)
    for ledger in ledgers:
        offset, latest = 0, ""
        for gap in ledger.gaps():
            runs = found[gap.reason]
            between = gap.reason != latest or ledger.manuscript.text[offset : gap.offset].strip()
            if runs and runs[-1].goes_on_at(gap.place, bool(between)):
                runs[-1].last = gap.place
                runs[-1].numerals += len(gap.numerals)
            else:
                example = gap.numerals[0] if gap.in_text else ""
                runs.append(UnreadRun(gap.place, gap.place, len(gap.numerals), example))
            offset, latest = gap.offset, gap.reason
    return dict(found)
