"""A second sentence that says what a claim says, in nearly its words."""

from collections.abc import Iterator

from companion.check.claims import match
from companion.check.claims.copies import Copy
from companion.check.claims.cue import Cue
from companion.check.claims.hits import Hit


def repeats(cue: Cue, copy: Copy) -> Iterator[Hit]:
    """Loose matches where its main words come together, if they do so more than once."""
    words = {each.key for each in cue.elements if not each.slot and each.weight > 1}
    span = match.MAX_INSERTED + sum(
        4 * len(each.slot.expected) if each.slot else 3 for each in cue.elements
    )
    places = []
    for text, within, _ in copy.excerpts:
        rarest = min((text.positions(word, within) for word in words), key=len, default=[])
        for at in rarest:
            around = range(max(at - span, within.start), min(at + span, within.stop))
            if words.issubset(text.keys[around.start : around.stop]):
                places.append((text, around))
    for text, around in places if len(places) > 1 else ():
        yield from (Hit(text, found) for found in match.loose(cue, text, around))


def restates(hit: Hit, sure: Hit) -> bool:
    """Two words are put in at most; or a small one is changed, and the decimals are as many."""
    steps, sure_steps = (
        [reading.step for each in one.found.bindings for reading in each.readings]
        for one in (hit, sure)
    )
    if steps == sure_steps and any(steps):
        return hit.found.cost <= 3
    return len(steps) == len(sure_steps) and hit.found.cost == hit.found.inserted <= 2
