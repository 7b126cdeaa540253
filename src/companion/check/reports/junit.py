"""JUnit XML: a suite for each edition, and a case for each finding."""

from collections.abc import Iterable, Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from companion.check.findings import Edition, Finding, Report
from companion.check.manuscript.text import cleaned
from companion.check.reports import text, wording


def render(report: Report) -> str:
    root = Element("testsuites", name=report.title)
    for edition in report.editions:
        suite = _suite(root, edition.name, edition.named_findings())
        for passage in (each for each in edition.passages if each.note and not each.findings):
            case = SubElement(suite, "testcase", classname=passage.id, name=passage.title)
            SubElement(case, "skipped", message=f"Not checked, as {passage.note}.")
        for reason, runs in edition.not_read.items():
            case = SubElement(suite, "testcase", classname="not read", name=reason)
            skipped = SubElement(case, "skipped", message=wording.not_read(reason, runs))
            skipped.text = "\n".join(text.by_file(runs))
        _add_totals(suite, [edition])
    if report.parts:
        _add_totals(_suite(root, "All files", []), report.editions)
    if report.unmatched:
        suite = _suite(root, "Errata", [])
        for erratum in report.unmatched:
            case = SubElement(suite, "testcase", classname="erratum", name=erratum.where)
            SubElement(case, "skipped", message=wording.unmatched(erratum))
    if report.laws:
        _suite(root, "Laws", report.laws)
    for group in (*root, root):
        for count, tag in {
            "tests": "testcase",
            "failures": "failure",
            "skipped": "skipped",
        }.items():
            group.set(count, str(len(group.findall(f".//{tag}"))))
    indent(root)
    # XML cannot hold a control character, even escaped.
    return cleaned(tostring(root, encoding="unicode", xml_declaration=False))


def _add_totals(suite: Element, editions: Sequence[Edition]) -> None:
    found, properties = wording.account(editions), Element("properties")
    for name, count in (("total", sum(found.values())), *found.items()):
        SubElement(properties, "property", name=f"numerals.{name}", value=str(count))
    suite.insert(0, properties)
    SubElement(suite, "system-out").text = "\n".join(wording.summary(editions))


def _suite(root: Element, name: str, findings: Iterable[tuple[str, Finding]]) -> Element:
    suite = SubElement(root, "testsuite", name=name)
    for identifier, finding in findings:
        place = finding.place
        where = f" ({place.within})" if place and place.within else ""
        classname = identifier or finding.kind
        case = SubElement(suite, "testcase", classname=classname, name=finding.subject + where)
        if place:
            case.set("file", place.file)
        if place and place.line and not place.part:
            case.set("line", str(place.line))
        if finding.fails:
            failure = SubElement(case, "failure", type=finding.verdict, message=finding.message)
            failure.text = f"{place}: {wording.details(finding)}"
        elif finding.verdict == "known":
            skipped = SubElement(case, "skipped", message=f"Known erratum: {finding.message}")
            skipped.text = f"{place}: {wording.details(finding)}"
        elif finding.reworded:
            SubElement(case, "system-out").text = f"Reworded: {wording.rewording(finding)}"
        elif finding.verdict != "ok":
            meaning = finding.message or wording.MEANINGS[finding.verdict]
            SubElement(case, "system-out").text = f"{finding.verdict.capitalize()}: {meaning}"
    return suite
