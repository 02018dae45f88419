"""A figure: a fraction, or a float that knows how wrong it can be."""

from dataclasses import FrozenInstanceError
from fractions import Fraction

from houseedge.figures import Exact

ROUNDING = 2.0**-53 * 1.01  # of one operation; the extra covers errors of errors


class Estimate(float):
    """A figure that is not exact. Arithmetic on it gives a plain float, without the error.

    If it was `simulated`, its `error` is one standard error. Otherwise the truth is at most that
    far from it, unless the result says that the error is only an allowance.

    >>> half = Estimate(0.5, 1e-9)
    >>> half, half.error, half == 0.5
    (0.5, 1e-09, True)
    """

    __slots__ = ("error", "simulated")
    error: float
    simulated: bool

    def __new__(cls, value: float, error: float, simulated: bool = False) -> "Estimate":
        estimate = super().__new__(cls, value)
        object.__setattr__(estimate, "error", float(error))
        object.__setattr__(estimate, "simulated", simulated)
        return estimate

    def __setattr__(self, name: str, value: object) -> None:
        raise FrozenInstanceError(f"cannot assign to field {name!r}")

    def __reduce__(self) -> tuple[type["Estimate"], tuple[float, float, bool]]:
        return Estimate, (float(self), self.error, self.simulated)

    @property
    def error_key(self) -> str:
        """What JSON and CSV call its error."""
        return "standard_error" if self.simulated else "error"


Figure = Fraction | Estimate


def scaled(figure: Figure, factor: Fraction) -> Figure:
    """A figure times an exact factor, with its error carried along."""
    if isinstance(figure, Fraction) or not factor:
        return Exact(figure * factor) if isinstance(figure, Fraction) else Fraction()
    value = figure * float(factor)
    error = figure.error * abs(float(factor)) + 2 * ROUNDING * abs(value)
    return Estimate(value, error * (1 + 4 * ROUNDING) + 1e-300)


def added(first: Figure, second: Figure) -> Figure:
    """The sum of two figures, with their errors carried along."""
    (low, high), (least, most) = ends(first), ends(second)
    if isinstance(first, Fraction) and isinstance(second, Fraction):
        return Exact(first + second)
    return between(low + least, high + most)


def between(low: Fraction, high: Fraction) -> Estimate:
    """A figure that is known to lie in this range."""
    value = float((low + high) / 2)
    return Estimate(value, (float(high - low) / 2 + ROUNDING * abs(value)) * (1 + 4 * ROUNDING))


def ends(figure: Figure) -> tuple[Fraction, Fraction]:
    """The least and the most that it can be."""
    if isinstance(figure, Fraction):
        return figure, figure
    value, error = Fraction(figure), Fraction(figure.error)
    return value - error, value + error


def bounded_chance(value: float, relative: float, missing: float) -> Estimate:
    """A chance that is right to `relative` of itself, plus `missing`."""
    return Estimate(min(float(value), 1.0), float(value * relative + missing))
