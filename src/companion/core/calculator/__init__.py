"""Works out a sum as a book prints it or a student types it. Nothing here is run as code."""

from companion.core.calculator.evaluation import Convention, conventions, evaluate
from companion.core.calculator.operations import Unworkable, Value
from companion.core.calculator.parser import Tree, parse

__all__ = ["Convention", "Tree", "Unworkable", "Value", "conventions", "evaluate", "parse"]
