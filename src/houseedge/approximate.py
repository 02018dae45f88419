"""A figure: a fraction, or a float that is within a known distance of the truth."""

from dataclasses import dataclass
from fractions import Fraction

from houseedge.figures import Exact

ROUNDING = 2.0**-53 * 1.01  # of one operation; the extra covers errors of errors


@dataclass(frozen=True, slots=True)
class Bounded:
    """A float, and how wrong it can be."""

    value: float
    error: float  # the truth is at most this far from `value`

    def __float__(self) -> float:
        return self.value


Figure = Fraction | Bounded


def scaled(figure: Figure, factor: Fraction) -> Figure:
    """A figure times an exact factor, with its error carried along."""
    if isinstance(figure, Fraction) or not factor:
        return Exact(figure * factor) if isinstance(figure, Fraction) else Fraction()
    value = figure.value * float(factor)
    error = figure.error * abs(float(factor)) + 2 * ROUNDING * abs(value)
    return Bounded(value, error * (1 + 4 * ROUNDING) + 1e-300)


def added(first: Figure, second: Figure) -> Figure:
    """The sum of two figures, with their errors carried along."""
    (low, high), (least, most) = ends(first), ends(second)
    if isinstance(first, Fraction) and isinstance(second, Fraction):
        return Exact(first + second)
    return between(low + least, high + most)


def between(low: Fraction, high: Fraction) -> Bounded:
    """A figure that is known to lie in this range."""
    value = float((low + high) / 2)
    return Bounded(value, (float(high - low) / 2 + ROUNDING * abs(value)) * (1 + 4 * ROUNDING))


def ends(figure: Figure) -> tuple[Fraction, Fraction]:
    """The least and the most that it can be."""
    if isinstance(figure, Fraction):
        return figure, figure
    value, error = Fraction(figure.value), Fraction(figure.error)
    return value - error, value + error


def as_data(figure: Figure | None) -> object:
    """For JSON: a float goes with its error."""
    if isinstance(figure, Bounded):
        return {"exact": None, "decimal": figure.value, "error": figure.error}
    return figure


def bounded_chance(value: float, relative: float, missing: float) -> Bounded:
    """A chance that is right to `relative` of itself, plus `missing`."""
    return Bounded(min(float(value), 1.0), float(value * relative + missing))
