"""`companion new` and `companion add`: files for an author to start from."""
