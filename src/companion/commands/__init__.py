"""The command line, and the commands that are not the build or the check."""
