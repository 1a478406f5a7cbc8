"""A hand on a cord, judged by weight: two joined towers lean, where a brushed pole leans one."""

from math import sqrt

from micropython import const

from nekoboard.layout import FRAMES_PER_S
from nekoboard.sense import loads
from nekoboard.sense.nekojima.detectors import Detection, Features, Inventory, Params, cords
from nekoboard.sense.task import Sliced

_PEAK_LAG_FRAMES = const(4)  # half the mean in which an episode's peak is found
_IMPULSE_FRAMES = const(128)  # the longest mean


def touch(features: Features, inventory: Inventory, params: Params) -> "Sliced[Detection | str]":
    """A light pulse came and went on the plates of one cord, and left the load unchanged."""
    middle = features.peak_at - _PEAK_LAG_FRAMES
    if not inventory.structure.denchuu or not features.is_zero(features.change):
        return "no cord stands, or the load has changed by `zero_sigmas` and `zero_slack_g`"
    if features.vibration_at >= 0:
        return "the table vibrated by `vibration_sigmas`"
    if features.pressed_g > params.touch_max_g or not features.holds(middle - params.touch_long_frames):
        return "the press was over `touch_max_g`, or over 3 s ago"
    if features.peak_distance < params.touch_min_distance:
        return "the disturbance was under `touch_min_distance`"
    pulses = []
    for frames in (params.touch_brief_frames, params.touch_long_frames):
        yield
        pulses.append(_pulse(features, params, middle, frames))
    yield
    squares, pulse = max(pulses, key=lambda each: sum(each[0]))
    _, (third, _), (second, other), (first, plate) = sorted([(sqrt(squares[p]), p) for p in loads.PLATES])
    if first < params.touch_first_sigmas or abs(pulse[3 * plate]) > params.touch_max_g:
        return "no plate's pulse reached `touch_first_sigmas`, or it was over `touch_max_g`"
    if third > max(params.touch_second_sigmas, first / params.touch_end_ratio):
        return "a third plate had a pulse over `touch_second_sigmas`, and a cord has two ends"
    if second > min(
        params.touch_second_sigmas, max(params.touch_faint_sigmas, first / params.touch_end_ratio)
    ):
        yield
        fits = [
            (cords.misfit(pulse, denchuu, features.sigma_g, inventory, params), -place)
            for place, denchuu in enumerate(inventory.structure.denchuu)
            if sorted([inventory.plate(tower) for tower in denchuu.towers]) == sorted([plate, other])
        ]
        if fits:
            return Detection([{"type": "cable_touch", "denchuu": -min(fits)[1]}], params.settle_short_frames)
    return _on_one_plate(pulse, plate, inventory, params)


def touch_firm(features: Features, inventory: Inventory, params: Params) -> "Sliced[Detection | str]":
    """A push on a cord that tips its towers, so that they rock and their lean says nothing."""
    frames, last = params.touch_brief_frames, min(features.push_at + 2, features.frame)
    if not features.is_zero(features.change) or not features.holds(last - frames):
        return "the load has changed by `zero_sigmas` and `zero_slack_g`, or the push was over 3 s ago"
    if inventory.idle_frames(features) < params.return_frames:
        return "a piece was placed within `return_frames`, and may still be rocking"
    yield
    pulse, _ = features.geometry.without_common_mode(features.load(last, frames), features.sigma_g)
    grams, forces_g = loads.total_g(pulse), sorted([abs(force) for force in loads.forces_g(pulse)])
    least_g = params.touch_push_g + features.room_g / 2 + params.touch_faint_sigmas * features.sigma_g
    if (
        features.vibration_at >= 0
        or not least_g < grams < params.touch_push_max_g
        or forces_g[1] > grams / 8 + 2 * features.sigma_g
    ):
        return "the push was not between `touch_push_g` and `touch_push_max_g`, or was on the whole table"
    yield
    point = (
        complex(pulse[1] + pulse[4] + pulse[7] + pulse[10], pulse[2] + pulse[5] + pulse[8] + pulse[11])
        / grams
    )
    heaviest, fits = max(loads.PLATES, key=lambda plate: pulse[3 * plate]), []
    for place, denchuu in enumerate(inventory.structure.denchuu):
        if heaviest in [inventory.plate(tower) for tower in denchuu.towers]:
            one, other = [complex(tower.x_mm, tower.y_mm) for tower in denchuu.towers]
            along = min(max(((point - one) / (other - one or 1)).real, 0), 1)
            fits.append((abs(point - one - along * (other - one)), -place))
    if not fits or min(fits)[0] > params.touch_push_off_mm:
        return "the push was not within `touch_push_off_mm` of a cord"
    yield
    event = {"type": "cable_touch", "denchuu": -min(fits)[1]}
    if forces_g[2] < grams / 8 + 2 * features.sigma_g:
        event["sure"] = False  # on one plate, it may have been a finger on a pole
    if features.jolt_at >= 0 or features.pressed_g < params.touch_placing_max_g:
        return Detection([event], params.settle_short_frames)
    if features.stable_since > params.grip_frames or _is_on_a_pole(pulse, heaviest, inventory, params):
        return "over `touch_placing_max_g` bore on a pole or for `grip_frames`, with no rocking: a grip"
    return Detection([event], params.settle_long_frames)  # a pole that was only tried there comes back soon


def touch_while_rocking(features: Features, inventory: Inventory, params: Params) -> Detection | str:
    """A finger on a cord within one district, under the rattle of its towers. This is a question.

    Towers that only rock bear their own weight on average, so any net impulse came from above.
    """
    last = min(features.frame, _IMPULSE_FRAMES - _PEAK_LAG_FRAMES)
    if features.jolt_at < 0 or features.vibration_at >= 0 or not features.is_zero(features.change):
        return "nothing rocked, the table vibrated, or the load has changed"
    if inventory.idle_frames(features) < params.return_frames or not features.holds(-_PEAK_LAG_FRAMES):
        return "a piece was placed within `return_frames`, or the rocking began over 3 s ago"
    jolt_g, plate = max([(features.jolt_g[p], p) for p in loads.PLATES])
    seconds = (last + _PEAK_LAG_FRAMES) / FRAMES_PER_S
    impulse = features.forces_g(last, last + _PEAK_LAG_FRAMES)[plate] * seconds
    error = params.touch_faint_sigmas * features.sigma_g * seconds + params.touch_aliasing_s * jolt_g
    if not params.touch_impulse_g_s + error < impulse < params.touch_push_max_g * seconds / 2:
        return "the net impulse was under `touch_impulse_g_s`, with `touch_aliasing_s` of the jolts"
    for place in range(len(inventory.structure.denchuu) - 1, -1, -1):
        one, other = inventory.structure.denchuu[place].towers
        if inventory.plate(one) == inventory.plate(other) == plate:
            return Detection(
                [{"type": "cable_touch", "denchuu": place, "sure": False}], params.settle_medium_frames
            )
    return "no cord has both ends on the plate that rocked"


def touch_while_placing(features: Features, inventory: Inventory, params: Params) -> Detection | str:
    """A cord's worth of weight came and went on a plate that the new Denchuu left alone. This is a question.

    On the plates that the hands bear on, their own tremor hides a touch.
    """
    if features.vibration_at >= 0 or features.restless or features.jolt_at >= 0:
        return "the table vibrated, or a plate rang"
    for plate in loads.PLATES:
        change_g = abs(features.change_g[plate])
        swing_g = max(features.peak_g[plate], -features.trough_g[plate]) - change_g
        sway_peak_g = features.sway_level[3 * plate] / 32_000  # twice the mean distance
        sigma_g = sqrt(max(features.noise_g[plate], features.room_g / 1.5) ** 2 + features.wander_g**2)
        least_g = params.touch_firm_g + params.touch_peak_sigmas * sigma_g + sway_peak_g + features.common_g
        if (
            inventory.standing_g[plate]
            and change_g < params.touch_min_g
            and least_g < swing_g < params.touch_placing_max_g
        ):
            return Detection([{"type": "cable_touch", "sure": False}], 0)
    return "no other plate swung by between `touch_firm_g` and `touch_placing_max_g`"


def _pulse(features: Features, params: Params, middle: int, frames: int) -> tuple[list[float], list[float]]:
    """Each plate's squared sigmas from the levels both before and after, and the load about a moment."""
    pulse = features.load(min(middle + frames // 2, features.frame), frames)
    pulse, common_g = features.geometry.without_common_mode(
        pulse, params.common_mode_sigmas * features.sigma_g
    )
    slow_g = features.wander_g + 2 * params.common_mode_error_share * max(common_g, features.common_g)
    slow_g += params.vibration_leak * features.room_g / 2 if features.restless else 0
    variance_kept = params.correlated_frames / frames + params.baseline_variance
    after_ratio, sway_share, squares = params.touch_after_ratio, params.touch_sway_share / 64, [0.0] * 4
    for column in range(12):
        size = min(abs(pulse[column]), after_ratio * abs(pulse[column] - features.change[column]))
        size *= 1 if column % 3 else 1000  # a force's noise is in mg
        noise, sway = features.noise[column], sway_share * features.sway_level[column]
        slow = slow_g * noise / max(features.noise[column - column % 3] / 1000, 0.001)  # in the column's unit
        squares[column // 3] += size * size / (variance_kept * noise * noise + sway * sway + slow * slow)
    return squares, pulse


def _on_one_plate(pulse: list[float], plate: int, inventory: Inventory, params: Params) -> Detection | str:
    grams, fits = abs(pulse[3 * plate]), []
    if grams < params.touch_min_g:
        return "the pulse is on one plate, and under `touch_min_g`"
    sure_mm, most_mm, firm = params.touch_sure_lean_mm, params.touch_max_lean_mm, grams > params.touch_firm_g
    for place, denchuu in enumerate(inventory.structure.denchuu):
        ends = [tower for tower in denchuu.towers if inventory.plate(tower) == plate]
        if ends:
            x_mm, y_mm = (ends[0].x_mm + ends[-1].x_mm) / 2, (ends[0].y_mm + ends[-1].y_mm) / 2
            lean_mm = loads.lean_g_mm(pulse, plate, x_mm, y_mm) / grams
            if len(ends) == 2:
                lean_mm -= params.touch_lean_per_level_mm * (max(denchuu.levels) - 1)
                fits.append((lean_mm / (most_mm if firm else sure_mm), lean_mm, place))
            elif firm:  # close to one pole of a slack cord, so that the other showed nothing
                fits.append((lean_mm / sure_mm, most_mm, place))
    if not fits or min(fits)[0] > 1:
        return "the pulse is on one plate, and leans more than `touch_max_lean_mm` allows: a brushed pole"
    _, lean_mm, place = min(fits)
    event = {"type": "cable_touch", "denchuu": place}
    if lean_mm > sure_mm or (
        pulse[3 * plate] > params.hand_g and _is_on_a_pole(pulse, plate, inventory, params)
    ):
        event["sure"] = False
    return Detection([event], params.settle_short_frames)


def _is_on_a_pole(pulse: list[float], plate: int, inventory: Inventory, params: Params) -> bool:
    most_g_mm = params.touch_on_pole_mm * pulse[3 * plate]
    return any(loads.lean_g_mm(pulse, plate, t.x_mm, t.y_mm) < most_g_mm for t in inventory.towers_on(plate))
