"""Checks the readouts and controls that one copy of a passage prints."""

from collections.abc import Iterator
from dataclasses import replace

from companion.check.claims.copies import Copy, Excerpt
from companion.check.claims.grids import Grid, grids
from companion.check.claims.hits import Hit, Taken
from companion.check.claims.judge import judge
from companion.check.claims.labels import ValueLabel
from companion.check.claims.sightings import (
    Sighting,
    column,
    has_rivals,
    is_below,
    is_prose,
    other_words,
    sightings,
    value_of,
)
from companion.check.concordance import Concordance
from companion.check.findings import Finding, Number, Stretch


class Labelled:
    """A label may be printed several times, and each is checked."""

    def __init__(self, labels: list[ValueLabel], copy: Copy, taken: Taken) -> None:
        self.copy, self.taken = copy, taken
        self.controls = [label for label in labels if label.kind == "control"]
        self.grids = [list(grids(text, within)) for text, within, _ in copy.excerpts]
        self.places: Taken = set()

    def findings(self, label: ValueLabel, loose: bool) -> list[Finding]:
        """A weak sighting that disagrees is taken for other text if there is also a sure one."""
        sure, weak, bare = [], [], []
        sighted = list(self._sightings(label, loose))
        inline = any(not is_below(seen, excerpt.text) for excerpt, seen in sighted)
        for (text, within, _), seen in sighted:
            if loose and (text, seen.value_at) in self.places:
                continue
            self.places.add((text, seen.value_at))
            at = text.stretch(seen.label.first, seen.label.stop)
            finding = Finding(label.kind, "lost", label.text, label.origin, at)
            found = value_of(label, seen, text, within)
            if found and inline and is_below(seen, text) and not seen.weak:
                # This book puts the value beside its label, so that paragraph may be other text.
                judged = judge(label.kind, label.text, label.origin, text, found)
                bare += [(finding, True)] * judged.fails
                sure += [judged] * (not judged.fails)
            elif found:
                values = Hit(text, found).values()
                if not (seen.weak or has_rivals(seen, found, text)):
                    self.taken |= values
                    sure.append(judge(label.kind, label.text, label.origin, text, found))
                elif not values & self.taken:
                    judged = judge(label.kind, label.text, label.origin, text, found, weak=True)
                    self.taken |= set() if judged.fails else values
                    weak += [] if judged.fails and is_prose(seen, found, text) else [judged]
            elif len(label.value.words) == len(label.value.elements):
                if (stop := other_words(seen, text)) and (loose or not seen.weak):
                    sure.append(
                        _other_word(finding, text.stretch(seen.value_at, stop), label.shown)
                    )
            elif seen.has_colon and not seen.weak:
                breaks_off = text.starts_line(seen.value_at) or text.keys[seen.value_at] == "×"
                bare.append((finding, breaks_off))
        found_here = sure + [finding for finding in weak if not (sure and finding.fails)]
        message, fix = "this label has lost its number", f"Print its value after it: {label.shown}."
        return found_here + [
            replace(finding, message=message, fix=fix)
            for finding, breaks_off in bare
            if breaks_off or not found_here
        ]

    def _sightings(self, label: ValueLabel, loose: bool) -> Iterator[tuple[Excerpt, Sighting]]:
        for excerpt, tables in zip(self.copy.excerpts, self.grids, strict=True):
            yield from ((excerpt, seen) for seen in sightings(label, *excerpt[:2], loose))
            for grid in () if loose else tables:
                yield from ((excerpt, seen) for seen in self._column(label, *excerpt[:2], grid))

    def _column(
        self, label: ValueLabel, text: Concordance, within: range, grid: Grid
    ) -> list[Sighting]:
        """Of several rows, the slide's is the one that has the controls at their defaults."""

        def cells(head: ValueLabel) -> dict[int, tuple[Sighting, bool]]:
            return {
                row: (seen, not judge(head.kind, head.text, head.origin, text, found).fails)
                for row, seen in column(head, text, grid).items()
                if (found := value_of(head, seen, text, within))
            }

        rows = cells(label)
        if len(rows) < 2:
            return [seen for seen, _ in rows.values()]
        if settings := list(filter(None, map(cells, self.controls))):
            chosen = [n for n in rows if all(n in each and each[n][1] for each in settings)]
            if len(chosen) < 2:
                return [rows[n][0] for n in chosen]
            rows = {n: rows[n] for n in chosen}
        # Nothing says which row is meant, so none is confirmed. If none agrees, that is told.
        seen, _ = next(iter(rows.values()))
        return [] if any(agrees for _, agrees in rows.values()) else [seen._replace(weak=True)]


def _other_word(finding: Finding, at: Stretch, shown: str) -> Finding:
    return replace(
        finding,
        verdict="wrong",
        numbers=(Number(at, shown, "wrong"),),
        message=f"printed {at.text}, recomputed {shown}",
        fix=f"Change {at.text} to {shown}.",
    )
