"""Tests laws, tells real numbers from rounding error, and compares the browser's Python."""
