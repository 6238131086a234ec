"""Redoes a calculation or a comparison that an answer shows."""

import ast
import operator
import re
from collections.abc import Callable, Sequence
from fractions import Fraction

from tools.text.figures import BARE, COUNT, PERCENT, Figure, find_figures

_ARITHMETIC: dict[type, Callable[[Fraction, Fraction], Fraction]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}
_COMPARISONS: dict[str, Callable[[Fraction, Fraction], bool]] = {
    ">": operator.gt,
    "<": operator.lt,
    ">=": operator.ge,
    "<=": operator.le,
}
_PERIODS = {"day", "month", "minute"}
_SIGNS = str.maketrans({"×": "*", "÷": "/", "−": "-", "–": "-", "≥": ">=", "≤": "<="})
_RELATION = re.compile(r"[<>]=?|[=≥≤]")


class CalculationError(ValueError):
    """Why the calculation does not stand."""


def redo(calculation: str, stated: Sequence[Figure], asked: Sequence[Figure]) -> list[Figure]:
    """The figures of a correct calculation. Its inputs are `stated` by the evidence, or `asked` in the question."""
    sides, relations = _RELATION.split(calculation), _RELATION.findall(calculation)
    if len(sides) != 2:
        raise CalculationError("it needs exactly one =, < or >")
    (left, left_figures), (right, right_figures) = map(_evaluate, sides)
    is_equation = relations[0] == "="
    inputs = left_figures if is_equation else left_figures + right_figures
    _require_known(inputs, stated, asked)
    if is_equation:
        _require_result(left, inputs, right_figures)
    elif len(_measures(inputs)) > 1:
        raise CalculationError("it compares different units")
    elif not _COMPARISONS[relations[0].translate(_SIGNS)](left, right):
        raise CalculationError("the comparison is false")
    return left_figures + right_figures


def _require_known(inputs: Sequence[Figure], stated: Sequence[Figure], asked: Sequence[Figure]) -> None:
    def among(figure: Figure, known: Sequence[Figure]) -> bool:
        return any(figure.is_stated_by(other) for other in known)

    if not any(among(figure, stated) for figure in inputs):
        raise CalculationError("none of its inputs is in the quoted words")
    # The whole, as in 1 - 20%, needs no source.
    if not all(among(figure, [*stated, *asked]) or _is_whole(figure) for figure in inputs):
        raise CalculationError("an input is in neither the quoted words nor the question")


def _is_whole(figure: Figure) -> bool:
    return figure.value == {BARE: 1, PERCENT: 100}.get(figure.unit)


def _require_result(computed: Fraction, inputs: Sequence[Figure], results: Sequence[Figure]) -> None:
    if len(results) != 1 or len(inputs) < 2:
        raise CalculationError("it needs two or more inputs and one result")
    # Money times days is money; a ratio of like things may be a percentage.
    allowed = _measures(inputs) - _PERIODS or _measures(inputs) or {BARE, COUNT}
    if results[0].unit not in {*allowed, PERCENT}:
        raise CalculationError("the result's unit does not follow from the inputs")
    shown = results[0].value
    exact = computed * 100 if results[0].unit == PERCENT else computed
    rounded = shown.denominator == 1 and abs(exact - shown) < 1
    if not (rounded or round(exact, 1) == shown or round(exact, 2) == shown or exact == shown):
        raise CalculationError("the result is wrong")


def _evaluate(side: str) -> tuple[Fraction, list[Figure]]:
    figures = find_figures(side)
    formula = side
    for index, figure in reversed(list(enumerate(figures))):
        formula = f"{formula[: figure.start]} {index} {formula[figure.end :]}"
    try:
        return _value(
            ast.parse(formula.replace(" x ", " * ").translate(_SIGNS).strip(), mode="eval").body, figures
        ), figures
    except (SyntaxError, ZeroDivisionError, IndexError, RecursionError):
        raise CalculationError("it is not plain arithmetic") from None


def _value(node: ast.expr, figures: Sequence[Figure], *, is_factor: bool = False) -> Fraction:
    match node:
        case ast.Constant(int(index)):
            figure = figures[index]
            # A rate for each year, times 3년, is times 3 and not times 36 months.
            is_multiplier = is_factor and figure.unit in _PERIODS and len(_measures(figures)) > 1
            return figure.value / 100 if figure.unit == PERCENT else figure.number if is_multiplier else figure.value
        case ast.BinOp(left, sign, right) if type(sign) in _ARITHMETIC:
            is_factor = is_factor or isinstance(sign, ast.Mult | ast.Div)
            return _ARITHMETIC[type(sign)](*(_value(part, figures, is_factor=is_factor) for part in (left, right)))
        case ast.Call(ast.Name("min" | "max" as name), parts) if parts:
            return (min if name == "min" else max)(_value(part, figures, is_factor=is_factor) for part in parts)
    raise SyntaxError


def _measures(figures: Sequence[Figure]) -> set[str]:
    return {figure.unit for figure in figures} - {BARE, COUNT, PERCENT}
