"""Things taken off by hand: the newest Denchuu, and loose loads."""

from nekoboard.sense import loads
from nekoboard.sense.nekojima.detectors import Detection, Features, Inventory, Params
from nekoboard.sense.nekojima.detectors.collapse import had_gone_before, room_shakes
from nekoboard.sense.task import Sliced


def removal_of_loose(features: Features, inventory: Inventory, params: Params) -> "Sliced[Detection | str]":
    """The change reverses earlier ones that were no part of the game."""
    change_g, greatest_g, slack_g = (
        features.change_g,
        loads.greatest_g(features.change),
        params.removal_slack_g,
    )
    if features.is_zero(features.change):
        return "no plate changed by `zero_sigmas` and `zero_slack_g`"
    if inventory.loose:
        yield
    for load, uses in inventory.combinations(features.change)[1:]:
        if features.is_zero(load, params.zero_slack_g + params.removal_error_share * greatest_g):
            return Detection([], params.settle_short_frames, uses=uses)
    excess_g, rough_g = inventory.excess_g(features.net_mg), params.removal_rough_slack_g
    changed = [plate for plate in loads.PLATES if abs(change_g[plate]) > slack_g]
    if greatest_g <= 2 * rough_g or any(
        abs(excess_g[plate] + change_g[plate]) >= rough_g for plate in changed
    ):
        return (
            "it reverses no loose load, nor brings the plates within `removal_rough_slack_g` of what stands"
        )
    uses = [load for load in inventory.loose if any(abs(load[3 * plate]) > slack_g for plate in changed)]
    elsewhere_g = sum([load[3 * plate] for load in uses for plate in loads.PLATES if plate not in changed])
    if features.pressed_g < params.hand_g and elsewhere_g > inventory.pieces.lightest_pole_g:
        return "a sleeve has left, and what was weighed along with it may be a Denchuu"
    return Detection([], params.settle_short_frames, uses=uses)


def removal_of_newest(features: Features, inventory: Inventory, params: Params) -> "Sliced[Detection | str]":
    """The newest placement in reverse, perhaps a pole at a time."""
    pieces, standing, removed = inventory.pieces, inventory.structure.denchuu, [{"type": "removed"}]
    if not standing or features.total_g > -params.removal_pole_share * pieces.lightest_pole_g:
        return "the board did not lose `removal_pole_share` of a pole"
    hand_g = params.hand_g + min(features.peak_g)
    landed = features.vibration_at >= max(features.first_loss_at, 0)
    landed = landed and not had_gone_before(features, inventory, params, features.first_vibration_at)
    if landed and not room_shakes(features, params) and features.pressed_g < hand_g:
        return "the table vibrated, and no press stood out from that by `hand_g`: it was shaken off"
    yield
    newest = inventory.newest_load()
    slack_g = params.removal_rough_slack_g if standing[-1].cat_g else 1.5 * params.removal_slack_g
    for load, uses in inventory.combinations(features.change):
        if features.is_zero(loads.plus(load, newest), slack_g):
            return Detection(removed, params.settle_short_frames, uses=uses)
    yield
    # Part of it may have come while a plate had failed, but the plates now bear what stands without it.
    excess_g = inventory.excess_g(features.net_mg)
    if all(abs(excess_g[p] + features.change_g[p] + newest[3 * p]) < slack_g for p in loads.PLATES):
        return Detection(removed, params.settle_medium_frames, uses=inventory.loose[:])
    # It may have been weighed with a hand still on it, or have had a cat that was put on another cord.
    rough_g = max(params.removal_rough_share * loads.total_g(newest), pieces.heaviest_cat_g)
    most_of_it = -features.total_g > params.removal_least_share * loads.total_g(newest)
    if most_of_it and features.is_zero(loads.plus(features.change, newest), rough_g):
        return Detection(removed, params.settle_medium_frames)
    return "the loss is not the newest Denchuu's, even within `removal_rough_share`"
