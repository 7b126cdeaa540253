"""`companion diff`: what a book's edits since a git revision do to its numbers."""
