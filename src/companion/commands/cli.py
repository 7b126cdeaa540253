"""The `companion` command."""

import argparse
import gc
import io
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from companion.core.problems import Problem, explain
from companion.workers import time_limit

if TYPE_CHECKING:
    from companion.check.findings import Report

INTERRUPTED = 130
REPORT_FORMATS = ("text", "json", "junit", "github", "html")


def run() -> int:
    """As a program. Asked to end, it tidies up as it does for Ctrl-C."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    status = main()
    gc.freeze()  # spares a last walk over all that the process is about to give up
    return status


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # a pipe on Windows has no true minus sign
    os.environ["MPLBACKEND"] = "agg"  # an author's pyplot must open no window
    options = _parse(sys.argv[1:] if arguments is None else arguments)
    try:
        with time_limit():
            return int(options.run(options))
    except (Problem, OSError) as error:
        print(explain(error), file=sys.stderr)
        return getattr(error, "exit_status", Problem.exit_status)
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        return INTERRUPTED


def _parse(arguments: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="companion",
        description="Builds a textbook's interactive website, and checks the book's numbers.",
        epilog="Exit status: 0 if all agrees, 1 if a number or a law is wrong, 2 for other errors.",
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    book_help = "the folder that holds chapters/ (default: .)"

    def add_command(name: str, purpose: str) -> argparse.ArgumentParser:
        sentence = f"{purpose[0].upper()}{purpose[1:]}."
        return commands.add_parser(name, help=purpose, description=sentence)

    build = add_command("build", "test the illustrations and write the site")
    serve = add_command("serve", "show the site on this machine, and update it as you edit")
    for command, run in ((build, _build), (serve, _serve)):
        command.add_argument("book", nargs="?", default=".", type=Path, help=book_help)
        command.add_argument(
            "--out",
            default="site",
            type=Path,
            metavar="DIR",
            help="the folder to write the site to (default: site)",
        )
        command.set_defaults(run=run)
    serve.add_argument(
        "--port", default=8000, type=int, metavar="N", help="the port to serve on (default: 8000)"
    )

    show = add_command("show", "print an illustration's values at one setting")
    show.add_argument("id", metavar="ID", help="the illustration's ID, such as C01-D02")
    show.add_argument(
        "settings",
        nargs="*",
        default=[],
        metavar="name=value",
        help="a value for a control, in place of its default",
    )
    show.add_argument("--format", choices=["text", "json"], default="text", help="default: text")
    show.set_defaults(run=_show)

    check = add_command("check", "compare the book's text with the recomputed numbers")
    check.add_argument("book", nargs="?", default=".", type=Path, help=book_help)
    text_help = "check this file or folder, not those in book.toml; may be repeated"
    check.add_argument("--text", action="append", type=Path, metavar="PATH", help=text_help)
    arithmetic = add_command("arithmetic", "check the printed sums of any manuscript")
    arithmetic.add_argument(
        "files", nargs="+", type=Path, metavar="PATH", help="a file or a folder"
    )
    language_help = "such as de, for a decimal comma (default: en)"
    arithmetic.add_argument("--language", default="en", metavar="TAG", help=language_help)
    false_help = "a sum that is wrong on purpose; may be repeated"
    arithmetic.add_argument("--false-sum", action="append", metavar="SUM", help=false_help)
    for command, run in ((check, _check), (arithmetic, _arithmetic)):
        command.add_argument(
            "--format", choices=REPORT_FORMATS, default="text", help="default: text"
        )
        command.add_argument(
            "--quiet", action="store_true", help="count the unchecked numbers without listing them"
        )
        command.set_defaults(run=run)

    diff = add_command("diff", "list what has changed since a git revision")
    diff.add_argument(
        "revision",
        nargs="?",
        default="HEAD",
        metavar="REV",
        help="a commit, branch or tag (default: HEAD)",
    )
    diff.set_defaults(run=_diff)

    figures = add_command("figures", "draw illustrations for print")
    words_help = "which illustrations (default: all), and at what setting"
    figures.add_argument("words", nargs="*", default=[], metavar="ID|name=value", help=words_help)
    figures.add_argument(
        "--format", choices=["pdf", "svg", "png"], default="pdf", help="default: pdf"
    )
    figures.add_argument(
        "--width", default="130mm", help="the column's width, in mm, cm, in or pt (default: 130mm)"
    )
    figures.add_argument("--grey", "--gray", action="store_true", help="draw in shades of grey")
    figures.add_argument("--qr", action="store_true", help="add a QR code that opens this setting")
    figures.add_argument(
        "--out",
        default="figures",
        type=Path,
        metavar="DIR",
        help="the folder to write to (default: figures)",
    )
    figures.set_defaults(run=_figures)

    new = add_command("new", "start a book, with an example chapter")
    new.add_argument("folder", type=Path, metavar="DIR", help="the folder to start it in")
    new.set_defaults(run=_new)

    add = add_command("add", "add an illustration, or a chapter with its first one")
    add.add_argument("kind", choices=["illustration", "chapter"], help="what to add")
    add.add_argument("title", metavar="TITLE", help="its title, in quotes")
    chapter_help = "the chapter's number (default: the last, or for a new chapter the next)"
    add.add_argument("--chapter", type=int, metavar="N", help=chapter_help)
    add.set_defaults(run=_add)

    for command in (show, diff, figures, add):
        command.add_argument("--book", default=".", type=Path, help=book_help)
    for name, command in {"show": show, "arithmetic": arithmetic, "figures": figures}.items():
        if arguments and arguments[0] == name:  # so that settings or files may follow an option
            return command.parse_intermixed_args(arguments[1:])
    return parser.parse_args(arguments)


# Each command imports what it needs, so that `show` does not wait for the build's imports.
def _build(options: argparse.Namespace) -> int:
    from companion.build import build_site
    from companion.cache import memo

    count, compared, warnings = memo(build_site, options.book, options.out)
    for warning in warnings:
        print(f"warning: {warning}", file=sys.stderr)
    print(*compared, f"Built {count} illustration{'s' * (count != 1)} in {options.out}", sep="\n")
    return 0


def _serve(options: argparse.Namespace) -> int:
    from companion.serve.session import serve

    serve(options.book, options.out, options.port)
    return 0


def _show(options: argparse.Namespace) -> int:
    from companion.commands import show

    with redirect_stdout(sys.stderr):  # an author's print() must not end up in the JSON
        report = show.report(options.book, options.id, options.settings)
    print(show.as_json(report) if options.format == "json" else show.as_text(report))
    return 0 if all(law["holds"] for law in report["laws"].values()) else 1


@contextmanager
def _uncollected() -> Iterator[None]:
    """A long book is a million tuples without cycles, which the collector would keep walking."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()  # or it would walk them all at once
        gc.enable()
        gc.unfreeze()


@_uncollected()
def _check(options: argparse.Namespace) -> int:
    from companion.check.checker import check_book

    with redirect_stdout(sys.stderr):
        report = check_book(options.book, options.text or [])
    return _report(report, options, options.book)


@_uncollected()
def _arithmetic(options: argparse.Namespace) -> int:
    from companion.check.checker import check_arithmetic

    report = check_arithmetic(options.files, options.language, options.false_sum or [])
    return _report(report, options, Path())


def _report(report: "Report", options: argparse.Namespace, root: Path) -> int:
    from companion.check.reports import job_summary, render

    print(render(report, options.format, root, options.quiet))
    if options.format == "github" and (summary := os.environ.get("GITHUB_STEP_SUMMARY")):
        job_summary.append(report, Path(summary), options.quiet)
    return 0 if report.passes else 1


def _diff(options: argparse.Namespace) -> int:
    from companion.commands.diff.diff import diff

    say = partial(print, file=sys.stdout, flush=True)
    with redirect_stdout(sys.stderr):
        return 0 if diff(options.book, options.revision, say) else 1


def _figures(options: argparse.Namespace) -> int:
    from companion.commands.figures import Order, write_figures
    from companion.commands.show import read_settings
    from companion.press.column import read_width

    identifiers = [word for word in options.words if "=" not in word]
    settings = read_settings([word for word in options.words if "=" in word])
    order = Order(options.format, read_width(options.width), options.grey, options.qr)
    with redirect_stdout(sys.stderr):
        lines = write_figures(options.book, options.out, identifiers, settings, order)
    print(*lines, sep="\n")
    return 0


def _new(options: argparse.Namespace) -> int:
    from companion.commands.scaffold.new import new_book

    new_book(options.folder)
    print(f"Started a book in {options.folder}. Run 'companion serve' there to read it.")
    return 0


def _add(options: argparse.Namespace) -> int:
    from companion.commands.scaffold.add import add_chapter, add_illustration

    add = add_chapter if options.kind == "chapter" else add_illustration
    identifier, folder = add(options.book, options.title, options.chapter)
    print(f"Added {identifier} in {options.book / folder}")
    return 0
