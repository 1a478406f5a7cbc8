"""A nest token laid on top of a tower."""

from nekoboard.sense import loads
from nekoboard.sense.nekojima.detectors import Detection, Features, Inventory, Params


def nest(features: Features, inventory: Inventory, params: Params) -> Detection | str:
    """Under a gram on one plate. With no press, it may yet be the first part of a cat's weight."""
    if not inventory.nests_in_play:
        return "the game is not Urban Jungle"
    pieces, sigma_g = inventory.pieces, features.sigma_g
    grams, plate = max([(features.change_g[p], p) for p in loads.PLATES])
    lightest_g = params.nest_min_share * pieces.nest_g if pieces.nest_g else params.nest_min_g
    if not lightest_g < grams < pieces.nest_or_cat_g + params.nest_heavy_sigmas * sigma_g:
        return "the gain is under `nest_min_share` of a nest, or nearer to a cat"
    elsewhere_g = max([abs(features.change_g[p]) for p in loads.PLATES if p != plate])
    if elsewhere_g > params.nest_elsewhere_share * grams + params.nest_sigmas * sigma_g:
        return "another plate changed by more than `nest_elsewhere_share` of it"
    towers, any_due = [], False
    for tower in inventory.towers_on(plate):
        off_mm = loads.lean_g_mm(features.change, plate, tower.x_mm, tower.y_mm) / grams
        due = tower.height == 2 and tower.nest_g is None
        any_due |= due
        towers.append((off_mm + (0 if due else params.nest_not_due_mm), tower.number))
    if not towers:
        return "its plate has no tower"
    rank_mm, tower = min(towers)
    events = [{"type": "nest_placed", "tower": tower, "grams": grams}]
    # A press is slow, so what the plate's jolts reach is no part of it.
    noise_g = params.nest_sigmas * (features.noise_g[plate] + features.wander_g)
    pressed = features.peak_g[plate] - grams > params.nest_press_g + max(
        noise_g, 1.5 * features.jolt_g[plate]
    )
    if pressed and any_due and not features.restless:
        return Detection(events, params.settle_unsure_frames)
    nearer = grams < pieces.nest_or_cat_g or not pieces.is_a_cat(features.total_g, sigma_g)
    if (
        nearer
        and rank_mm < params.nest_on_top_mm + params.nest_sigmas * params.cell_lever_mm * sigma_g / grams
    ):
        return Detection(events, params.settle_nest_frames)
    return "nothing pressed by `nest_press_g`, and it is no nest's weight on a tower that is owed one"
