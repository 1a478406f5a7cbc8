"""Arithmetic on loads, for the slow path.

A load is a list of twelve floats: for each plate in the rig's order, its force in grams and its
two moments about the board's centre, the sums of g·x and g·y in g·mm.
"""

from array import array
from math import sqrt

PLATES = range(4)
ALL_PLATES = 0b1111  # as a mask


def zero() -> list[float]:
    return [0.0] * 12


def change(means: array, level: array) -> list[float]:
    """The load between two rows in the trace's units."""
    load = zero()
    for at in range(0, 12, 3):
        load[at] = (means[at] - level[at]) / 1000
        load[at + 1] = means[at + 1] - level[at + 1]
        load[at + 2] = means[at + 2] - level[at + 2]
    return load


def plus(one: list[float], other: list[float]) -> list[float]:
    return [one[i] + other[i] for i in range(12)]


def minus(one: list[float], other: list[float]) -> list[float]:
    return [one[i] - other[i] for i in range(12)]


def forces_g(load: list[float]) -> list[float]:
    return [load[0], load[3], load[6], load[9]]


def by_plate(load: list[float]) -> list[list[float]]:
    return [load[at : at + 3] for at in (0, 3, 6, 9)]


def total_g(load: list[float]) -> float:
    return load[0] + load[3] + load[6] + load[9]


def greatest_g(load: list[float]) -> float:
    """The greatest gain or loss on any one plate."""
    return max(abs(load[0]), abs(load[3]), abs(load[6]), abs(load[9]))


def add_weight(load: list[float], plate: int, grams: float, x_mm: float, y_mm: float) -> None:
    load[3 * plate] += grams
    load[3 * plate + 1] += grams * x_mm
    load[3 * plate + 2] += grams * y_mm


def lean_g_mm(load: list[float], plate: int, x_mm: float, y_mm: float) -> float:
    """The moment that is left over if the plate's force bears at this point."""
    grams = load[3 * plate]
    about_x, about_y = load[3 * plate + 1] - grams * x_mm, load[3 * plate + 2] - grams * y_mm
    return sqrt(about_x * about_x + about_y * about_y)
