from companion.commands.cli import run

raise SystemExit(run())
