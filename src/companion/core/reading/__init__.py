"""Reads numbers as books print them and as people type them. Needs only the standard library."""

from companion.core.reading.atoms import Reading
from companion.core.reading.lists import read, read_list
from companion.core.reading.tokens import Token, Tokens
from companion.core.reading.values import read_number

__all__ = ["Reading", "Token", "Tokens", "read", "read_list", "read_number"]
