"""Many games on one flash: whether the heap grows, and how long the board then takes to start."""

import numpy as np

from benchmarks.budgeting import playback, timing
from nekoboard_host.sim.board.onboard.simboard import costs

_STEPS_TO_SETTLE = 160  # two seconds, by when an event is on flash and its tune is over


def fullest_step(events):
    """Soon after the last Denchuu is placed or road built, of those that the game outlasts."""
    over = next((step for step, event in events if event["type"] == "game_over"), np.inf)
    settled = [step + _STEPS_TO_SETTLE for step, event in events if event["type"] in ("placed", "road_built")]
    return max(step for step in settled if step < over)


def live_bytes(sources, tape, games):
    """On the desktop, at the same step of each game."""
    image = playback.flash(sources, tape)
    at_step = fullest_step(playback.on_unix("tape_player", image, tape)["event"])
    reports = playback.on_unix(
        "heap_probe", image, tape, laps=games, last_step=at_step, weigh_at_step=at_step
    )
    _expect_games(reports, games)
    return [weight for (weight,) in reports["live_bytes"]]


def _expect_games(reports, games):
    if (started := sum(event["type"] == "game_started" for _, event in reports["event"])) != games:
        raise AssertionError(f"looping the tape made {started} games, not {games}")


def after_games(build, tape, games):
    """The flash after the tape has been played so many times."""
    reports = playback.on_unix("tape_player", playback.flash(build, tape), tape, laps=games)
    _expect_games(reports, games + 1)
    return reports["image"]


def after_power_cut(image, long_tape):
    """The flash after one more game, cut off at its fullest."""
    image = playback.flash({}, long_tape, over=image)
    at_step = fullest_step(playback.on_unix("tape_player", image, long_tape)["event"])
    return playback.on_unix("tape_player", image, long_tape, last_step=at_step)["image"]


def start_up_ms(image, tape, runs):
    """The time of each stage of start-up."""
    reports = [playback.on_unix("startup_probe", image, tape, last_step=-1) for _ in range(runs)]
    if reports[0]["event"][0][1]["type"] != "resumed":
        raise AssertionError("the game was not resumed")
    slowness = timing.factor([np.ravel(each["calibration"]) for each in reports])
    spans_ns = np.min([np.frombuffer(each["out"], np.int32) for each in reports], axis=0)
    spans_ns = spans_ns - min(each["overhead_ns"][0][0] for each in reports)
    stages_ms, first = {"before MicroPython": costs.BOOT_US / 1000, "waiting for flash": 0}, 0
    for stage, end, reading_us in reports[0]["stage"]:
        stages_ms[stage] = spans_ns[first:end].sum() * slowness / 1e6
        stages_ms["waiting for flash"] += reading_us / 1000
        first = end
    return stages_ms
