"""Writes a working and its result, as text or as MathML, with the brackets that they need."""

from collections.abc import Callable

from companion.core.language import current_language
from companion.core.matrix import matrix
from companion.core.numbers import DIGITS, MINUS, SUPERSCRIPTS, exactly
from companion.core.worked.terms import Term, digits_needed, styled

# How tightly a piece holds together. NEGATIVE is a number or a product that starts with a minus,
# and COMPOUND one like 3 × 10⁻⁹ or 11/4, which would be misread in a product.
SUM, NEGATIVE, COMPOUND, PRODUCT, POWER, ATOM = range(6)
Piece = tuple[str, int]
# Between the items of a tuple, so that (1,230, 456) is not read as one number.
WIDE_COMMA = '<mo rspace="0">,</mo><mspace width="0.3em"></mspace>'
FUNCTION_NAMES = {"log": "ln", "log10": "log₁₀"}


def _level(number: str) -> int:
    plain = number[-1].isdecimal() and "/" not in number
    if number.startswith(MINUS):
        return NEGATIVE if plain else SUM
    return ATOM if plain else SUM if MINUS in number or "+" in number else COMPOUND


class Notation:
    """For running text. `tint` gives some markup the colour of a tone."""

    def __init__(self, tint: Callable[[str, str], str]) -> None:
        self.tint = tint

    def line(self, working: Term, result: Term) -> str:
        answer = self.write(result._replace(tone=""), 0)[0]
        needed = digits_needed(working, result)
        steps = self.write(working, needed or DIGITS)[0]
        shown = self.tint(result.tone, answer) if result.tone else answer
        lone = not working.operation  # a sum of one term has nothing to work out
        return shown if lone else steps + self.sign("=" if needed else "≈") + shown

    def write(self, term: Term, digits: int) -> Piece:
        if term.operation:
            text, level = self._operation(term, digits)
        else:
            text = exactly(term.number, max(digits, term.digits), term.decimals)
            text, level = self.number(text), _level(text)
        return self.tint(term.tone, text) if term.tone else text, level

    def _operation(self, term: Term, digits: int) -> Piece:
        if term.operation == "+":
            return self._sum(term.parts, digits), SUM
        if term.operation == "list":
            return self.listed(term.parts, digits), ATOM
        pieces = [self.write(part, digits) for part in term.parts]
        match term.operation, pieces:
            case "-", [left, right]:
                return left[0] + self.sign(MINUS) + self.held(right, COMPOUND), SUM
            case "*", [left, right]:
                return self.product(left, "×", right)
            case "/", [above, below]:
                return self.quotient(above, below)
            case "**", [base, exponent]:
                return self.power(self.held(base, ATOM), exponent), POWER
            case "sqrt", [inside]:
                return self.root(inside), POWER
            case "negative", [inside]:
                return self.negative(self.held(inside, PRODUCT)), NEGATIVE
            case name, [inside]:
                return self.function(FUNCTION_NAMES.get(name, name), inside), POWER
        raise ValueError(term.operation)

    def listed(self, items: tuple[Term, ...], digits: int) -> str:
        return self.bracketed(self.comma().join([self.write(item, digits)[0] for item in items]))

    def comma(self) -> str:
        return current_language.get().separator

    def _sum(self, terms: tuple[Term, ...], digits: int) -> str:
        text = self.write(terms[0], digits)[0]
        for term in terms[1:]:
            taken = not term.operation and not term.number.imag and term.number.real < 0
            piece = self.write(term._replace(number=-term.number) if taken else term, digits)
            text += self.sign(MINUS if taken else "+") + self.held(piece, COMPOUND)
        return text

    def product(self, left: Piece, sign: str, right: Piece) -> Piece:
        first, level = left if left[1] == NEGATIVE else (self.held(left, PRODUCT), PRODUCT)
        return first + self.sign(sign) + self.held(right, POWER), level

    def held(self, piece: Piece, level: int) -> str:
        return piece[0] if piece[1] >= level else self.bracketed(piece[0])

    def number(self, text: str) -> str:
        return text

    def sign(self, sign: str) -> str:
        return f" {sign} "

    def bracketed(self, text: str) -> str:
        return f"({text})"

    def negative(self, text: str) -> str:
        return MINUS + text

    def quotient(self, above: Piece, below: Piece) -> Piece:
        return self.product(above, "/", below)

    def power(self, base: str, exponent: Piece) -> str:
        if exponent[0].removeprefix(MINUS).isdecimal():
            return base + exponent[0].replace(MINUS, "-").translate(SUPERSCRIPTS)
        return f"{base}^{self.held(exponent, ATOM)}"

    def root(self, inside: Piece) -> str:
        return f"√{self.held(inside, ATOM)}"

    def function(self, name: str, inside: Piece) -> str:
        return name + self.bracketed(inside[0])


class MathNotation(Notation):
    """For a place between dollars."""

    def __init__(self) -> None:
        super().__init__(lambda tone, text: f'<mrow class="{tone}">{text}</mrow>')

    def listed(self, items: tuple[Term, ...], digits: int) -> str:
        widths = {len(row.parts) if row.operation == "list" else 0 for row in items}
        nested = any(entry.operation == "list" for row in items for entry in row.parts)
        if len(widths) != 1 or 0 in widths or nested:
            return super().listed(items, digits)
        return matrix(
            [self.write(styled(e, row.tone), digits)[0] for e in row.parts] for row in items
        )

    def comma(self) -> str:
        return WIDE_COMMA.replace(",", super().comma().strip())

    def number(self, text: str) -> str:
        return f"<mn>{text}</mn>"

    def sign(self, sign: str) -> str:
        return f"<mo>{sign}</mo>"

    def bracketed(self, text: str) -> str:
        return f"<mrow><mo>(</mo><mrow>{text}</mrow><mo>)</mo></mrow>"

    def negative(self, text: str) -> str:
        return f"<mrow><mo>{MINUS}</mo>{text}</mrow>"

    def quotient(self, above: Piece, below: Piece) -> Piece:
        return f"<mfrac><mrow>{above[0]}</mrow><mrow>{below[0]}</mrow></mfrac>", POWER

    def power(self, base: str, exponent: Piece) -> str:
        return f"<msup>{base}<mrow>{exponent[0]}</mrow></msup>"

    def root(self, inside: Piece) -> str:
        return f"<msqrt>{inside[0]}</msqrt>"

    def function(self, name: str, inside: Piece) -> str:
        return super().function(f"<mi>{name}</mi>", inside)
