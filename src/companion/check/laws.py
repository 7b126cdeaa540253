"""A quick test of each law. The build tests many more settings."""

from collections.abc import Iterator
from functools import partial

from companion.check.claims.scope import Scope
from companion.check.findings import Finding
from companion.check.manuscript import Place
from companion.core.controls import describe
from companion.core.illustration import location
from companion.core.settings import quick_settings
from companion.core.slide import Slide
from companion.verify.noise import settled


def check_laws(scope: Scope) -> Iterator[Finding]:
    """At the default, the corners, some seeded settings, and those that claims mention."""
    slide, broken = scope.slide, dict[str, tuple[str, str]]()
    laws = slide.illustration.laws
    states = [*quick_settings(slide.illustration), *scope.settings] if laws else []
    states = list({tuple(state.values()): state for state in states}.values())
    jobs = [partial(Slide.verdicts, state=state) for state in states]
    for state, verdicts in zip(states, settled(slide.bundle, jobs)[1] if jobs else [], strict=True):
        for name, verdict in verdicts.items():
            if not verdict.holds and name not in broken:
                message = f"the law {name} fails at {describe(state)}: {verdict.worst()}"
                broken[name] = message, slide.law_remedy(verdict)
    for name, law in laws.items():
        origin = Place(*location(law))
        if name in broken:
            message, fix = broken[name]
            yield Finding("law", "wrong", name, origin, message=message, fix=fix)
        else:
            yield Finding("law", "ok", name, origin)
