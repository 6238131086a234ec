"""Redoes a calculation or a comparison that an answer shows."""

import ast
import calendar
import datetime
import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from tools.text.quantities import AGE, BARE, COUNT, DATE, PERCENT, Quantity, date_parts, find_quantities

_SIGNS = str.maketrans({"×": "*", "÷": "/", "−": "-", "–": "-", "≥": ">=", "≤": "<="})
_RELATION = re.compile(r"[<>]=?|[=≥≤]")
_DAY = 24 * 60
# The fewest and the most minutes in each period.
_MINUTES = {"minute": (1, 1), "day": (_DAY, _DAY), "month": (28 * _DAY, 31 * _DAY)}
# Each of the smaller unit in one of the larger: 7 days in a week, 12 months in a year, 24 hours, 60 minutes.
_CONVERSIONS: set[tuple[str, Fraction | int]] = {("day", 7), ("month", 12), ("minute", _DAY), ("minute", 60)}
_COMMON_YEAR = 2001  # for a date that names none


class CalculationError(ValueError):
    """Why the calculation does not stand."""


@dataclass(frozen=True)
class _Amount:
    value: Fraction
    unit: str = BARE
    each: Fraction = Fraction(1)  # of `unit` in one of the unit that was written: 7 for weeks


def redo(calculation: str, stated: Sequence[Quantity], asked: Sequence[Quantity]) -> list[Quantity]:
    """The figures of a correct calculation. Its inputs are `stated` by the evidence, or `asked` in the question."""
    sides, relations = _RELATION.split(calculation), _RELATION.findall(calculation)
    if len(sides) != 2:
        raise CalculationError("it needs exactly one =, < or >")
    left_figures, right_figures = map(find_quantities, sides)
    is_equation = relations[0] == "="
    _require_known(left_figures if is_equation else left_figures + right_figures, stated, asked)
    left, right = _evaluate(sides[0], left_figures, stated), _evaluate(sides[1], right_figures, stated)
    if not is_equation:
        _require_order(left, relations[0].translate(_SIGNS), right)
    elif not left_figures or len(right_figures) != 1:
        raise CalculationError("it needs its inputs on the left and one result on the right")
    else:
        _require_result(left, right, right_figures[0])
    return left_figures + right_figures


def _require_known(inputs: Sequence[Quantity], stated: Sequence[Quantity], asked: Sequence[Quantity]) -> None:
    """The question's own figures may be worked with, but one of them alone would only pass for the document's."""
    from_question = {(figure.value, figure.unit) for figure in inputs if figure.is_among(asked)}
    converts = any((figure.unit, figure.value) in _CONVERSIONS for figure in inputs) and len(inputs) > 1
    if not (any(figure.is_among(stated) for figure in inputs) or len(from_question) + converts > 1):
        raise CalculationError("none of its inputs is in the quoted words")
    for figure in inputs:
        is_the_whole = figure.value == {BARE: 1, PERCENT: 100}.get(figure.unit)  # as in 1 - 20%
        is_given = is_the_whole or ((figure.unit, figure.value) in _CONVERSIONS and _is_converted(figure, inputs))
        if not (is_given or figure.is_among([*stated, *asked]) or _is_asked_with_no_unit(figure, asked)):
            raise CalculationError("an input is in neither the quoted words nor the question")


def _is_converted(factor: Quantity, inputs: Sequence[Quantity]) -> bool:
    return any(other is not factor and _converts(_amount(factor), _amount(other)) for other in inputs)


def _converts(factor: _Amount, period: _Amount) -> bool:
    """Whether `factor` only says how long each of the period's units is, as in 12주 × 7일."""
    if factor.unit == "minute" and period.unit == "day":
        return factor.value == period.each * _DAY
    return factor.unit == period.unit and factor.value == period.each > factor.each


def _is_asked_with_no_unit(figure: Quantity, asked: Sequence[Quantity]) -> bool:
    """People write 30만짜리 for 30만원."""
    return figure.unit == "won" and any((other.value, other.unit) == (figure.value, BARE) for other in asked)


def _require_result(computed: _Amount, shown: _Amount, written: Quantity) -> None:
    if (computed.unit, shown.unit) == ("month", AGE):  # an age less an age may be given as either
        shown = _Amount(12 * shown.value, "month")
    if computed.unit != shown.unit:
        raise CalculationError("the result's unit does not follow from the inputs")
    scale = 100 if written.unit == PERCENT else 1
    exact, value = computed.value * scale, shown.value * scale
    is_rounded = value.denominator == 1 and abs(exact - value) < 1
    if not (is_rounded or value in (exact, round(exact, 1), round(exact, 2))):
        raise CalculationError("the result is wrong")


def _require_order(left: _Amount, relation: str, right: _Amount) -> None:
    """Between days and months, it must hold however long the months are."""
    smaller, larger = (left, right) if relation.startswith("<") else (right, left)
    most, least = smaller.value, larger.value
    if smaller.unit != larger.unit:
        if not {smaller.unit, larger.unit} <= set(_MINUTES):
            raise CalculationError("it compares different units")
        most, least = _in_minutes(smaller)[1], _in_minutes(larger)[0]
    if most > least or (most == least and not relation.endswith("=")):
        raise CalculationError("the comparison is false")


def _in_minutes(period: _Amount) -> tuple[Fraction, Fraction]:
    years, rest = divmod(period.value, 12) if period.unit == "month" else (0, period.value)
    fewest, most = _MINUTES[period.unit]
    return years * 365 * _DAY + rest * fewest, years * 366 * _DAY + rest * most


def _evaluate(side: str, figures: Sequence[Quantity], stated: Sequence[Quantity]) -> _Amount:
    def value(node: ast.expr) -> _Amount:
        match node:
            case ast.Constant(int(index)):
                return _amount(figures[index])
            case ast.BinOp(left, ast.Add() | ast.Sub() as sign, right):
                return _add(value(left), value(right), 1 if isinstance(sign, ast.Add) else -1)
            case ast.BinOp(ast.BinOp(whole, ast.Mult(), part), ast.Div(), total) if (
                value(part).unit == value(total).unit != BARE
            ):  # a share of a sum, as when two insurers divide a loss
                return _multiply(value(whole), _divide(value(part), value(total)), stated)
            case ast.BinOp(left, ast.Mult(), right):
                return _multiply(value(left), value(right), stated)
            case ast.BinOp(left, ast.Div(), right):
                return _divide(value(left), value(right))
            case ast.Call(ast.Name("min" | "max" as name), parts) if parts:
                choices = [value(part) for part in parts]
                return _Amount((min if name == "min" else max)(c.value for c in choices), _one_unit(*choices))
        raise SyntaxError

    for index, figure in reversed(list(enumerate(figures))):
        side = f"{side[: figure.start]} {index} {side[figure.end :]}"
    try:
        return value(ast.parse(side.replace(" x ", " * ").translate(_SIGNS).strip(), mode="eval").body)
    except CalculationError:
        raise
    except (SyntaxError, ArithmeticError, ValueError, IndexError, RecursionError):
        raise CalculationError("it is not plain arithmetic") from None


def _amount(figure: Quantity) -> _Amount:
    if figure.unit == PERCENT:
        return _Amount(figure.value / 100)
    if figure.unit == DATE:
        year, month, day = date_parts(figure.value)
        return _Amount(Fraction(datetime.date(year or _COMMON_YEAR, month, day).toordinal()), DATE)
    if figure.unit == COUNT:
        return _Amount(figure.value)
    return _Amount(figure.value, figure.unit, figure.value / figure.number if figure.number else Fraction(1))


def _one_unit(*amounts: _Amount) -> str:
    if len({amount.unit for amount in amounts}) > 1:
        raise CalculationError("it mixes different units")
    return amounts[0].unit


def _add(left: _Amount, right: _Amount, sign: int) -> _Amount:
    match left.unit, right.unit:
        case "date", "day":
            return _Amount(left.value + sign * right.value, DATE)
        case "date", "month":
            start = datetime.date.fromordinal(int(left.value))
            year, month = divmod(start.year * 12 + start.month - 1 + sign * int(right.value), 12)
            day = min(start.day, calendar.monthrange(year, month + 1)[1])
            return _Amount(Fraction(datetime.date(year, month + 1, day).toordinal()), DATE)
        case "date", "date" if sign < 0:
            return _Amount(left.value - right.value, "day")
        case "age", "age" if sign < 0:
            return _Amount(12 * (left.value - right.value), "month")
        case "age", "month":
            return _Amount(left.value + sign * right.value / 12, AGE)
    return _Amount(left.value + sign * right.value, _one_unit(left, right))


def _multiply(left: _Amount, right: _Amount, stated: Sequence[Quantity]) -> _Amount:
    """An amount times a period needs the evidence to say for each what: 1일당, 매월."""
    for factor, period in ((left, right), (right, left)):
        if _converts(factor, period):
            return _Amount(period.value / period.each * factor.value, factor.unit)
    rate, period = (right, left) if left.unit in _MINUTES else (left, right)
    if period.unit in _MINUTES and rate.unit not in _MINUTES:
        each = {figure.value for figure in stated if figure.unit == period.unit and figure.number == 1}
        if len(each) == 1:
            return _Amount(rate.value * period.value / each.pop(), rate.unit)
    if BARE not in (left.unit, right.unit):
        raise CalculationError("the quoted words give no rate for that product")
    return _Amount(left.value * right.value, left.unit or right.unit)


def _divide(left: _Amount, right: _Amount) -> _Amount:
    if right.unit != BARE:
        _one_unit(left, right)
    return _Amount(left.value / right.value, left.unit if right.unit == BARE else BARE)
