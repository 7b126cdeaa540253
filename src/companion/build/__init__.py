"""The pipeline: load, render, verify, check, pages, publish."""
