"""Cues from how the two poles landed: usually in separate steps, and one time in six together."""

from math import log

from micropython import const

from nekoboard.sense.nekojima.params import Params
from nekoboard.sense.nekojima.placement.hand_cues.series import PlateSeries
from nekoboard.sense.nekojima.placement.hand_cues.stance import Stance
from nekoboard.sense.nekojima.placement.likelihood import bounded_exp, log_t, log_t_ellipse
from nekoboard.sense.nekojima.placement.work import LONG, Work

_FRAMES_A_YIELD = const(50)
_ROUGHNESS_FRAMES = const(100)  # examined after the step


class SeparateLanding:
    """Each step in the load is one pole's, and is centred on that pole but for the hand's lean."""

    def __init__(self, series: PlateSeries, step: int, roughness: float, params: Params) -> None:
        ramp, centre = params.landing_frames, series.rest.centre
        self.both_down = step + ramp + 1
        first_g, first = series.mean_offset(ramp - 1, step + 1)
        before_g, before = series.mean(step - 1, step + 1)
        after_g, after = series.mean(step + ramp, step + ramp + 2)
        second_g = max(after_g - before_g, 1)
        second = (after - before) / second_g
        self.seen, self._lean = (centre + first, centre + second), series.lean
        self._params, self._rest_g, self._grams = params, series.rest.grams, (first_g, second_g)
        unsteady_mm2 = (params.hand_unsteady_mm * roughness * before_g / second_g) ** 2
        self._least_mm2 = (params.hand_slide_mm2, params.hand_slide_mm2 + unsteady_mm2)
        rise = 1 - series.force_mg[step] / series.force_mg[step + ramp]
        same_side = (first.real * second.real + first.imag * second.imag) / (abs(first * second) + 1)
        self.features = (log(rise), log(roughness), log(step), log(abs(first) + 3), same_side)

    def seen_mm2(self, pole: int, below_g: float, radius_mm: float) -> float:
        lean_mm = self._lean * radius_mm * (1 + below_g / self._grams[pole])
        return lean_mm * lean_mm + self._least_mm2[pole]

    def log_p(self, stance: Stance) -> float:
        params = self._params
        mean, variance, dof = params.hand_press_log, params.hand_press_variance, params.student_t_dof
        first = log(self._grams[0] / (self._rest_g * stance.share)) - mean
        second = log(self._grams[1] / (self._rest_g * (1 - stance.share))) - mean
        return log_t(first, variance, dof) + log_t(second, variance, dof)


class JointLanding:
    """One pole is still a few frames earlier, so the rising load's centre leads towards that pole."""

    def __init__(self, series: PlateSeries, params: Params) -> None:
        force_mg, down, percent = series.force_mg, params.landing_frames, params.landing_risen_percent
        while down < 2 * params.landing_frames + 2 and force_mg[down] * 100 < force_mg[down + 2] * percent:
            down += 1
        self._params, self._lean, self.both_down = params, series.lean, down + 1
        self._grams, self._offset = series.mean_offset(down, down + 3)
        ramp_g, ramp = series.mean(0, down)
        # In mm frames: the span, times both shares of the force, times the delay.
        self._lead = (ramp - self._offset * ramp_g) * (down / self._grams)
        self.features = (log(abs(self._lead) + 10),)
        risen = [min(mg / (1000 * self._grams), 1) for mg in force_mg[:down]]
        width = sum([part * (1 - part) for part in risen])
        delay = params.landing_delay_frames + params.landing_delay_per_width * (width - 1)
        self._delay = max(delay, params.landing_min_delay_frames)

    def log_p(self, stance: Stance) -> float:
        params, share, span_mm = self._params, stance.share, stance.span_mm
        dof, slow = params.student_t_dof, params.landing_slow_probability
        first, second = stance.foot_loads(self._grams)
        lean_mm2, shares = (self._lean * stance.radius_mm) ** 2, share * (1 - share)
        across = lean_mm2 * (first * first + second * second) + params.hand_slide_mm2 / 2
        along = across + (params.hand_balance_sigma * shares * span_mm) ** 2
        log_p = log_t_ellipse(self._offset * stance.to_span_frame, along, across, dof)
        lead, gain = -self._lead * stance.to_span_frame, shares * self._delay
        lean_mm2 *= (first / share) ** 2 + (second / (1 - share)) ** 2
        across = params.landing_skew_variance + gain * gain * (stance.span_mm2 + lean_mm2)
        gain_variance = (params.landing_delay_sigma * gain) ** 2 + params.landing_lead_variance
        timed = log_t_ellipse(lead - gain * span_mm, across + span_mm * span_mm * gain_variance, across, dof)
        usual = shares * params.landing_delay_frames * span_mm
        untimed = log_t_ellipse(lead - usual, across + (params.landing_slow_sigma * usual) ** 2, across, dof)
        return log_p + log((1 - slow) * bounded_exp(timed) + slow * bounded_exp(untimed))


def read(series: PlateSeries, params: Params) -> "Work[tuple[SeparateLanding | JointLanding | None, int]]":
    """The landing, or None if its kind is unclear; and the frame by which both poles were down."""
    separate, joint = yield from both_kinds(series, params)
    log_odds = _log_odds_separate(separate.features + joint.features, params) if separate else 0
    if not separate or log_odds < -params.landing_clear_margin:
        return joint, joint.both_down
    return separate if log_odds > params.landing_clear_margin else None, separate.both_down


def both_kinds(series: PlateSeries, params: Params) -> "Work[tuple[SeparateLanding | None, JointLanding]]":
    """The landing read both ways. It cannot be separate if the load has no second step."""
    step = yield from _sharpest_step(series, params)
    yield
    joint = JointLanding(series, params)
    if step is None or step < params.landing_frames + 2:
        return None, joint
    yield
    roughness = _roughness(series, step, params)
    yield LONG
    separate = SeparateLanding(series, step, roughness, params)
    return separate, joint


def _sharpest_step(series: PlateSeries, params: Params) -> "Work[int | None]":
    """The frame before the rise that adds force most suddenly and moves the load's centre most."""
    force, about_x, about_y, ramp = series.force_mg, series.about_x, series.about_y, params.landing_frames
    least_mg, divisor = params.landing_min_mg, params.landing_rise_divisor
    last = series.last_held - ramp
    best, best_at, stop = 0, None, max(last - params.release_frames, min(last, params.landing_early_frames))
    for start in range(ramp - 1, stop, _FRAMES_A_YIELD):
        yield
        for k in range(start, min(start + _FRAMES_A_YIELD, stop)):
            before, after = force[k], force[k + ramp]
            if after - before > after // divisor and before > least_mg:
                beside = abs(before - force[k - 1]) + abs(force[k + ramp + 1] - after)
                was_g, now_g = before / 1000, after / 1000
                was = complex(about_x[k], about_y[k]) / was_g
                jump_mm = abs(complex(about_x[k + ramp], about_y[k + ramp]) / now_g - was)
                sharpness = (after - before - beside) / now_g + params.landing_jump_weight * jump_mm
                if sharpness > best:
                    best, best_at = sharpness, k
    return best_at


def _roughness(series: PlateSeries, step: int, params: Params) -> float:
    """The mean relative change of the force within one landing's time, leaving out this step."""
    force, ramp, changes = series.force_mg, params.landing_frames, [params.hand_roughness]
    end = min(series.last_held - params.release_frames, step + _ROUGHNESS_FRAMES)
    for start, stop in ((ramp, step + 1), (step + ramp + 1, end)):
        for k in range(start, stop - ramp, ramp):
            was, now = force[k], force[k + ramp]
            changes.append(2 * abs(now - was) / (abs(now + was) + 1))
    return sum(changes) / len(changes)


def _log_odds_separate(features: tuple, params: Params) -> float:
    """Of the step being the second pole's landing, against its being an unsteady hand."""
    rise, roughness, time, offset, side, lead = features
    log_odds = params.step_intercept + params.step_rise_weight * rise + params.step_time_weight * time
    log_odds += params.step_roughness_weight * roughness + params.step_offset_weight * offset
    return log_odds + params.step_side_weight * side + params.step_lead_weight * lead
