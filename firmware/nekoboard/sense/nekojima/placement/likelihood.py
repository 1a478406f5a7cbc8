"""Log-densities of errors. All are Student's t, whose heavy tails keep one cue from overruling the rest.

`dof` is its degrees of freedom, and a `surprise` is a squared error over its variance.
"""

from math import copysign, exp, log, pi

from micropython import const

_TWO_PI = 2 * pi
_LOG_TWO_PI = log(_TWO_PI)
_CERTAIN = const(17.0)  # log-odds beyond which single precision rounds the probability to 1
_EXTREME = const(30.0)  # exponents are limited to this, which keeps products within single precision


def square(offset: complex) -> float:
    size = abs(offset)  # every `.real` and `.imag` would allocate a float
    return size * size


def bounded_exp(log_p: float) -> float:
    return exp(log_p if -_EXTREME < log_p < _EXTREME else copysign(_EXTREME, log_p))


def log_t(error: float, variance: float, dof: int) -> float:
    return -0.5 * (log(_TWO_PI * variance) + (dof + 1) * log(1 + error * error / (variance * dof)))


def log_t_ellipse(error: complex, along: float, across: float, dof: int) -> float:
    """In two dimensions, with one variance along the real axis and another across it."""
    x, y = error.real, error.imag
    surprise = x * x / along + y * y / across
    return -0.5 * (log(along * across) + (dof + 2) * log(1 + surprise / dof)) - _LOG_TWO_PI


def t_density(surprise: float, sigma_area: float, dof: int) -> float:
    """In two dimensions, and no logarithm. `sigma_area` is the product of both axes' sigmas."""
    return (1 + surprise / dof) ** (-1 - dof / 2) / (_TWO_PI * sigma_area)


def probability_positive(value: float, sigma: float) -> float:
    """The normal distribution function, approximated by the closest logistic curve."""
    against = -1.7 * value / sigma
    if against < -_CERTAIN:
        return 1.0
    return 1 / (1 + exp(against if against < _EXTREME else _EXTREME))
