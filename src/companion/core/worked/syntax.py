"""Keeps Jinja from working out the argument of `worked`, so that it can be printed as written,
and from printing a value before all is known of how it should print."""

from jinja2 import Environment, TemplateSyntaxError, nodes
from jinja2.parser import Parser
from jinja2.visitor import NodeTransformer

from companion.core.plot.shapes import MEANINGS
from companion.core.worked.terms import FUNCTIONS

NAME = "worked"
IN_MATHS = "worked_in_maths"  # what the Markdown compiler calls it between dollars
AS_MATHS = "as_maths"  # the filter that it puts after any other placeholder there
_OPERATORS = {nodes.Add: "+", nodes.Sub: "-", nodes.Mul: "*", nodes.Div: "/", nodes.Pow: "**"}
_FUNCTIONS = ("sum", "value", *FUNCTIONS)
_STYLES = (*MEANINGS, "digits", "decimals")


class ProseParser(Parser):
    """A working becomes a call of `prose.worked` on a *recipe*: nested (operation, *arguments).

    With `results_only` it becomes the number that it comes to, and all else stays as it was typed.
    """

    def __init__(self, environment: Environment, source: str, results_only: bool = False) -> None:
        super().__init__(environment, source)
        self._results_only = results_only
        self._rewrites = any(name in source for name in (NAME, AS_MATHS, "decimals"))

    def parse(self) -> nodes.Template:
        tree = super().parse()
        if self._rewrites:
            has_own_worked = any(macro.name == NAME for macro in tree.find_all(nodes.Macro))
            _Quoter(has_own_worked, self._results_only).visit(tree)
            tree.set_environment(self.environment)
        return tree

    def parse_pow(self) -> nodes.Expr:
        """As in Python and in print. Jinja would read -x ** 2 as (-x) ** 2."""
        first, base = self.stream.current, self.parse_unary()
        if not self.stream.skip_if("pow"):
            return base
        exponent, line = self.parse_pow(), first.lineno
        if first.type == "sub" and isinstance(base, nodes.Neg):
            return nodes.Neg(nodes.Pow(base.node, exponent, lineno=line), lineno=line)
        return nodes.Pow(base, exponent, lineno=line)


class _Quoter(NodeTransformer):
    def __init__(self, has_own_worked: bool, results_only: bool) -> None:
        self._results_only = results_only
        self._names = () if has_own_worked else (NAME, IN_MATHS)

    def visit_Call(self, node: nodes.Call | nodes.Filter) -> nodes.Node:
        call, result = _without_styles(node)
        if not isinstance(call, nodes.Call) or _name(call) not in self._names:
            return self.generic_visit(node)
        if self._results_only:
            return _call("worked_result", call, _recipe(_argument(call)))
        in_maths = nodes.Const(_name(call) == IN_MATHS)
        return _call(NAME, call, _recipe(_argument(call)), result, in_maths)

    def visit_Filter(self, node: nodes.Filter) -> nodes.Node:
        inner = None if self._results_only else node.node
        if node.name == AS_MATHS and inner:
            return _call(AS_MATHS, node, *_without_styles(self.visit(inner)))
        if node.name == "decimals" and isinstance(inner, nodes.Filter) and inner.name in MEANINGS:
            node.node, inner.node = inner.node, node  # a tone gives text, so it has to come last
            return self.visit_Call(inner)
        return self.visit_Call(node)


def _call(function: str, at: nodes.Node, *arguments: nodes.Expr) -> nodes.Node:
    imported = nodes.ImportedName(f"companion.core.prose.{function}")
    return nodes.Call(imported, list(arguments), [], None, None).set_lineno(at.lineno)


def _without_styles(node: nodes.Expr) -> tuple[nodes.Expr, nodes.Expr]:
    """Takes off the filters that only say how to print, and gives them as a dict."""
    styles = []
    while isinstance(node, nodes.Filter) and node.name in _STYLES and node.node:
        if node.name in MEANINGS:
            styles.append(nodes.Pair(nodes.Const("tone"), nodes.Const(node.name)))
        else:
            styles.append(nodes.Pair(nodes.Const(node.name), _argument(node)))
        node = node.node
    return node, nodes.Dict(styles)


def _recipe(node: nodes.Expr) -> nodes.Expr:
    bare, styles = _without_styles(node)
    if bare is not node:
        return _step("styled", _recipe(bare), styles)
    if isinstance(node, nodes.BinExpr) and type(node) in _OPERATORS:
        return _step(_OPERATORS[type(node)], _recipe(node.left), _recipe(node.right))
    if isinstance(node, nodes.Neg):
        return _step("negative", _recipe(node.node))
    if isinstance(node, nodes.Tuple | nodes.List):
        return _step("list", *map(_recipe, node.items))
    if isinstance(node, nodes.Call) and (name := _name(node)) in _FUNCTIONS:
        return _step(name, _argument(node) if name == "value" else _recipe(_argument(node)))
    return _step("typed" if isinstance(node, nodes.Const) else "value", node)


def _step(operation: str, *arguments: nodes.Expr) -> nodes.Expr:
    return nodes.Tuple([nodes.Const(operation), *arguments], "load")


def _name(call: nodes.Call) -> str:
    return call.node.name if isinstance(call.node, nodes.Name) else ""


def _argument(call: nodes.Call | nodes.Filter) -> nodes.Expr:
    if len(call.args) != 1 or call.kwargs or call.dyn_args or call.dyn_kwargs:
        name = _name(call).replace(IN_MATHS, NAME) if isinstance(call, nodes.Call) else call.name
        raise TemplateSyntaxError(f"{name}(...) takes one argument", call.lineno)
    return call.args[0]
