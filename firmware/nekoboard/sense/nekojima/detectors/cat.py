"""A cat hung on a cord, and a cat that falls."""

from micropython import const

from nekoboard.sense import loads
from nekoboard.sense.frontend.episode import NEVER
from nekoboard.sense.nekojima.detectors import Detection, Features, Inventory, Params, Reweighing, cords
from nekoboard.sense.task import Sliced

_BEFORE_JOLT_FRAMES = (2, 4, 7, 11)  # where to look for the cat in the air
_REBOUND = 1.5  # a ringing plate swings below its rest by up to this times its jolt, which is the lesser half
_FLIGHT_MEAN_FRAMES = const(3)  # a cat is in the air for little longer


def cat_hung(features: Features, inventory: Inventory, params: Params) -> "Sliced[Detection | str]":
    """A few grams, shared by two joined towers. The hand often bears part of them for a second first."""
    picked_up = features.pressed_g > params.hand_g and features.impact_at == NEVER
    unchanged = features.is_zero(features.change, 0)
    shifted = picked_up and max([features.shift(plate) for plate in loads.PLATES]) > 1
    if features.timed_out or (unchanged and not shifted):
        return "the load is unchanged, or not truly stable"
    best, why_not = None, "the gain is under `cat_hung_share` of the lightest cat, or over the heaviest"
    with_loose = picked_up or inventory.idle_frames(features) < params.hooking_frames
    # In a restless room a loose load may be a cat or a nest that was not seen, and is where it belongs.
    with_loose = with_loose and (inventory.cat_has_fallen or not features.restless)
    for load, uses in inventory.combinations(features.change)[: None if with_loose else 1]:
        # With a loose load it is a fallen cat hung again, or the rest of one whose first part was left loose.
        first_part = (
            loads.total_g(load) - features.total_g < params.cat_hung_share * inventory.pieces.lightest_cat_g
        )
        rest = first_part and features.total_g > params.cat_min_g / 2 + params.cat_sigmas * features.sigma_g
        if uses and not (rest or (picked_up and features.total_g > -params.cat_same_total_g)):
            continue
        frames = _settle_frames(loads.total_g(load), features, inventory, params)
        # A cord has two ends, so a gain on three plates is the room's.
        if sorted(loads.forces_g(load))[1] > loads.total_g(load) / 8 + 2 * features.sigma_g:
            continue
        if frames and (best is None or frames < best.settle_frames):
            misfit, place = yield from cords.likeliest(load, features, inventory, params)
            why_not = "the weight is a cat's, but it lies on no cord within `no_cord_misfit`"
            if misfit < (params.cord_misfit if unchanged else params.no_cord_misfit):
                event = {"type": "cat_hung", "denchuu": place, "grams": loads.total_g(load)}
                best = Detection([event], frames, load, uses)
    return best or why_not


def cat_released_late(features: Features, inventory: Inventory, params: Params) -> Detection | str:
    """The rest of the weight of a cat that was called while the hand still held it up."""
    part = inventory.latest_load("cat")
    if not part or inventory.idle_frames(features) > params.hooking_frames // 2:
        return "no cat was hung within half `hooking_frames`"
    if features.pressed_g > params.hand_g or features.is_zero(features.change, 0):
        return "a hand pressed by `hand_g`, or the load is unchanged"
    if not _settle_frames(loads.total_g(part) + features.total_g, features, inventory, params):
        return "with this change the cat would weigh what no cat does"
    return Reweighing([], params.settle_medium_frames, loads.plus(part, features.change))


def cat_fell(features: Features, inventory: Inventory, params: Params) -> "Sliced[Detection | str]":
    """A cat's weight leaves a cord. It comes back with a jolt, unless the cat has missed the board."""
    pieces, change = inventory.pieces, features.change
    hanging = [place for place, denchuu in enumerate(inventory.structure.denchuu) if denchuu.cat_g]
    if not hanging:
        return "no cat hangs"
    cat_g = pieces.heaviest_cat_g if inventory.cats_unseen else max(inventory.heaviest_cat_on)
    error_g = params.cat_margin_g / 2 + params.cat_sigmas * features.sigma_g
    if (
        abs(features.total_g) > cat_g + error_g
        or loads.greatest_g(change) > params.cat_plate_ratio * cat_g + error_g
    ):
        return "the total changed by more than a hanging cat, or a plate by `cat_plate_ratio` times one"
    dip_g = max([-features.trough_g[p] - _REBOUND * features.jolt_g[p] for p in loads.PLATES])
    if dip_g > params.cat_plate_ratio * cat_g + features.room_g:
        return "a plate was lighter by more than a cat, and than its ringing explains"
    in_flight = yield from _load_in_flight(features, inventory, params)
    yield
    in_flight = in_flight or _load_moved_unseen(features, inventory, params)
    if not in_flight:
        if features.total_g > -params.cat_moved_share * pieces.lightest_cat_g:
            return "no cat was in the air before a jolt, nor has `cat_moved_share` of one gone"
        loose_cats = [
            load
            for load in inventory.loose
            if _settle_frames(loads.total_g(load), features, inventory, params)
        ]
        if loose_cats and features.pressed_g > params.hand_g:
            return Detection(
                [], params.settle_short_frames, uses=loose_cats[-1:]
            )  # a fallen cat was picked up
    _, place = min([(_mismatch(in_flight or change, inventory.cat_load(at), params), at) for at in hanging])
    yield
    events = [{"type": "cat_fell", "denchuu": place}]
    cat = inventory.cat_load(place)
    lying, slack_g = loads.plus(change, cat), params.cat_moved_share * loads.total_g(cat)
    # The cat may have been put down to the wrong cord when it was hung.
    off_cord = min(loads.forces_g(lying)) < -slack_g - params.cat_sigmas * features.sigma_g
    if (off_cord and not _is_only_a_cat(features, inventory, params)) or not (
        in_flight or features.is_zero(lying, slack_g)
    ):
        return "the loss is not on the plates of a cord with a cat, to within `cat_moved_share`"
    elsewhere_g = sum([features.change_g[p] for p in loads.PLATES if abs(cat[3 * p]) < params.cat_min_g / 2])
    if not in_flight and elsewhere_g < params.cat_kept_share * features.total_g:
        return "over `cat_kept_share` of the loss is on plates that the cord does not stand on"
    if in_flight:
        return Detection(events, params.settle_short_frames, leaves=lying)
    return Detection(events, params.settle_medium_frames)


def _load_in_flight(features: Features, inventory: Inventory, params: Params) -> "Sliced[list[float] | None]":
    """The load just before a jolt that was a cat's: the board was that much lighter, or stays changed."""
    pieces, landed_at = inventory.pieces, features.first_jolt_at
    if 0 < features.first_impact_at - landed_at < params.poles_apart_frames:
        landed_at = features.first_impact_at  # the cord jolted as the cat left it
    if landed_at == NEVER or not features.holds(landed_at - 2 * _BEFORE_JOLT_FRAMES[-1]):
        return None
    if features.restless and max(features.jolt_g) < params.room_peak_ratio * sorted(features.jolt_g)[2]:
        return None  # a cat lands on one plate, and a footstep reaches them all
    yield
    before = [features.load(landed_at - early, _FLIGHT_MEAN_FRAMES) for early in _BEFORE_JOLT_FRAMES]
    lightest = min(before, key=loads.total_g)
    missing_g, noise_g = -loads.total_g(lightest), params.cat_flight_sigmas * max(features.noise_g)
    noise_g += params.cat_flight_sigmas * features.wander_g + (features.room_g if features.restless else 0)
    if not -params.cat_same_total_g < missing_g < params.cat_flight_max_ratio * pieces.heaviest_cat_g:
        return None
    if (yield from _was_a_tower(features, inventory, params, landed_at)):
        return None
    if (
        missing_g > params.cat_flight_min_share * pieces.lightest_cat_g + noise_g
        and features.vibration_at == NEVER
    ):
        return lightest
    if (
        features.rested_at - features.jolt_at >= params.bounce_frames
        or abs(features.total_g) >= params.cat_same_total_g
    ):
        return None  # a hand was there
    if inventory.latest_load("cat") and inventory.idle_frames(features) + landed_at < params.hooking_frames:
        return None  # it was called while still held, and has now been let go
    brief = features.jolt_at - landed_at < params.bounce_frames and not features.restless  # rocking goes on
    shifted = (brief or missing_g > noise_g / 2) and max(
        [features.shift(p) for p in loads.PLATES]
    ) > params.cat_shift
    # From a low cord it lands just under where it hung, and too soon for all its weight to be missed.
    rang = features.jolt_at > landed_at + 1 and missing_g > noise_g
    lost = not features.is_zero(features.change) and -min(features.change_g) > max(features.change_g) / 4
    return lightest if lost or (features.vibration_at == NEVER and (shifted or rang)) else None


def _was_a_tower(features: Features, inventory: Inventory, params: Params, landed_at: int) -> "Sliced[bool]":
    """Whether a tower leant first, or it rang too long or too soon for a cat, or more weight has shifted."""
    if features.is_zero(features.change):
        still_rocking = inventory.idle_frames(features) + landed_at < params.bounce_frames
        if still_rocking or features.jolt_at - landed_at > params.burst_frames:
            return True
        shift_g = max([features.geometry.size_g(features.change, plate) for plate in loads.PLATES])
        reach = params.cat_reach_mm / params.cell_lever_mm
        if shift_g > max(inventory.heaviest_cat_on) * reach + params.rocking_g:
            return True
    leans = 0
    for last in range(landed_at - 5, landed_at - params.flight_frames, -6):
        yield
        load = features.load(last, 4) if features.holds(last - 4) else loads.zero()
        plate = max(loads.PLATES, key=lambda p, load=load: features.geometry.size_g(load, p))
        sway_g = (
            (features.sway_level[3 * plate + 1] + features.sway_level[3 * plate + 2])
            / 64
            / params.cell_lever_mm
        )
        lean_g = features.geometry.size_g(load, plate) - 3 * features.noise_g[plate] - sway_g
        leans += lean_g > max(params.rocking_g, -params.rocking_ratio * loads.total_g(load))
    return leans > 1


def _load_moved_unseen(features: Features, inventory: Inventory, params: Params) -> list[float] | None:
    """What the plates lost, if a cat's share went to another with a jolt, very quickly, or in a gap."""
    grams, plate = max([(features.change_g[p], p) for p in loads.PLATES])
    least_g = (
        params.cat_moved_share * inventory.pieces.lightest_cat_g / 2 + params.cat_sigmas * features.sigma_g
    )
    in_gap = features.gap_frames and features.pressed_g < params.hand_g
    if grams < least_g or abs(features.total_g) > params.cat_kept_share * grams:
        return None
    if not (
        in_gap or features.rested_at < params.bounce_frames or _is_only_a_cat(features, inventory, params)
    ):
        return None
    return [0 if column // 3 == plate else features.change[column] for column in range(12)]


def _is_only_a_cat(features: Features, inventory: Inventory, params: Params) -> bool:
    """Whether a jolt has moved more weight to a plate than a cord could, and less than a pole."""
    grams, most_g = max(features.change_g), params.whole_piece_share * inventory.pieces.lightest_pole_g
    kept = abs(features.total_g) < params.cat_kept_share * grams
    return features.jolt_at != NEVER and kept and params.cord_transfer_g < grams < most_g


def _mismatch(missing: list[float], cat: list[float], params: Params) -> float:
    """In g²."""
    left = loads.plus(missing, cat)
    return sum([(left[column] / (params.cell_lever_mm if column % 3 else 1)) ** 2 for column in range(12)])


def _settle_frames(grams: float, features: Features, inventory: Inventory, params: Params) -> int:
    """How long this gain must be stable to be a cat; 0 if it is none."""
    pieces = inventory.pieces
    least_g = max(params.cat_hung_share * pieces.lightest_cat_g, params.cat_min_g)
    most_g = pieces.heaviest_cat_g * (1 + params.damp_share) + params.cat_hung_sigmas * features.sigma_g
    if not least_g < grams < most_g:
        return 0
    return (
        params.settle_medium_frames if pieces.is_a_cat(grams, features.sigma_g) else params.settle_long_frames
    )
