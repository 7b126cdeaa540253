"""Turns plain data into a site's files. None of the author's Python runs here."""
