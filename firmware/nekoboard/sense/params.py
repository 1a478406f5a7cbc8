"""The tuning values that every game shares. docs/tuning.md says how to read and change them.

Each line is `name = default  # unit | range | source | meaning`, and the host reads it as such.
A frame is 12.5 ms. A sigma is one standard deviation of the measured noise.
"""
# ruff: noqa: E501
# fmt: off


class SharedParams:
    def __init__(self, overrides: dict | None = None) -> None:
        # MicroPython finds an instance's own attribute ten times sooner than its class's.
        for values in (SharedParams.__dict__, type(self).__dict__, overrides or {}):
            for name, value in values.items():
                if isinstance(value, (int, float)):
                    setattr(self, name, value)

    # Baseline and trigger
    baseline_lag_frames = 24  # frames | 12..64 | design | The baseline follows drift this late, so that a hand opens an episode before it enters the baseline.
    trigger_sigmas = 1.5  # sigmas | 1..4 | physics | With twice the recent sway, how far a 0.1 s mean must move to open an episode: about four of its own sigmas.
    creep_sigmas = 1.2  # sigmas | 0.5..4 | physics | With half the recent sway, how far a mean over `baseline_lag_frames` must move to open an episode.
    correlated_frames = 2.7  # frames | 1..8 | physics | A mean of n frames keeps this / n of one frame's variance, as the converter's filter joins neighbours.
    baseline_variance = 0.02  # - | 0..0.2 | physics | The variance of the baseline itself, as a share of one frame's.
    zero_sigmas = 4.0  # sigmas | 2..8 | design | With `zero_slack_g`, a plate's change below this counts as none.
    zero_slack_g = 0.15  # g | 0..1 | fitted | Hysteresis and creep of a plate over one episode.
    common_mode_sigmas = 2.5  # sigmas | 1..20 | design | A change this large on every plate is tested for being common to all the converters.
    common_mode_error_share = 0.2  # - | 0..1 | physics | The share of a change common to all the converters that is left on a plate, as they differ in how they follow the supply.
    shift_sigmas = 2.5  # sigmas | 1..6 | fitted | The change in a plate's moments that noise accounts for.
    shift_sway_share = 0.6  # - | 0..2 | fitted | The share of a plate's sway that a mean over one second keeps.

    # Stability: has the hand let go?
    stable_variance_ratio = 1.9  # - | 1.2..8 | physics | The most variance of a plate's force, over its noise's. Four still plates pass 19 times in 20.
    brief_variance_ratio = 2.7  # - | 1.2..12 | physics | As `stable_variance_ratio`, for a window under 0.3 s, whose variance is a rougher estimate.
    stable_trend_sigmas = 1.3  # sigmas | 0.5..4 | physics | The most that the halves of a long window may differ: four sigmas of that difference.
    stable_timeout_frames = 640  # frames | 240..2400 | design | No hold lasts this long, so after it the stability test is relaxed step by step.
    max_stable_frames = 128  # frames | 24..128 | design | The longest window that is tested and weighed.
    slow_noise_share = 1.0  # - | 0.3..4 | physics | The most variance below 4 Hz, over one frame's. Noise alone gives a quarter of this.
    vibration_leak = 0.15  # - | 0.03..0.5 | physics | The share of a vibration's sigma that shows below 4 Hz, and in a weighing.
    slow_room_share = 0.5  # - | 0..3 | physics | The share of the variance on every plate that may show below 4 Hz. It may be noise, so this is twice noise's share.
    rattle_ratio = 1.0  # - | 0.5..3 | physics | A vibration is too fast for a hand if its squared change in a frame is this times its variance: over 15 Hz.
    room_variance_ratio = 8.0  # - | 2..30 | physics | A plate may vibrate this much more than the second stillest, as a floor shakes each by its mass.
    room_peak_ratio = 2.0  # - | 1..6 | physics | A floor gives a loaded plate a peak of up to this times the stillest plate's, as it shakes each by its mass.
    tremor_g = 0.5  # g | 0.1..3 | fitted | A steady hand's tremor. Where every plate varies by more, a brief stable period is no sign of a release.
    swing_percent = 7  # % | 0..30 | physics | A light piece that swings by a quarter radian varies in weight by this much.

    # Classifier
    weighing_frames = 18  # frames | 12..64 | fitted | Stable frames before the detectors first run.
    redetect_frames = 38  # frames | 8..128 | design | Further stable frames after which the detectors run again, on a better weighing.
    same_load_g = 0.2  # g | 0.05..1 | physics | A placement is solved again only if its weight has changed by more: three sigmas of the first weighing.
    same_start_frames = 8  # frames | 0..32 | design | A stable period whose start has moved by no more than this is the same one.
    settle_short_frames = 44  # frames | 24..124 | fitted | Stable frames that confirm strong evidence, such as two poles of taught weights.

    # Jolts, impacts and vibration
    impact_g = 8.0  # g | 3..40 | physics | The least jolt of an impact. A pole that falls its own height gives tens of grams; hands stay under 5.
    impact_jolts = 4  # - | 2..12 | fitted | Jolts in a run that make an impact. A bad reading under a moving hand makes three at most.
    ringing_frames = 4  # frames | 2..12 | physics | The longest time between two peaks of a ringing plate.
    burst_frames = 40  # frames | 16..120 | physics | Pieces that fall together all land within this time of one another.
    vibration_sigmas = 3  # sigmas | 2..12 | physics | The 20 Hz level on every plate at once that is vibration. Noise alone averages 1.7.
    room_ringing_g = 2.5  # g | 1..50 | design | Jolts that keep coming above this are the room's. It takes four blocks of 0.8 s to reach it, and a landing rings for two.
    room_jolt_percent = 200  # % | 100..500 | design | The hardest jolt that is put down to the room, over its usual one.
    restless_frames = 4800  # frames | 400..20000 | design | A room counts as restless for this long after the table has vibrated twice.
    vibration_frames = 4  # frames | 1..24 | fitted | The least frames over `vibration_sigmas` in one burst. With hands on two plates, noise on the others makes fewer.

    # Giving up calls in a rough room
    give_up_sigmas = 2.5  # sigmas | 0..8 | design | A call is given up if its lightest usual signal is under this.
    quiet_room_mg = 80  # mg | 0..1000 | design | With a smaller error in a weighing, the room is not examined at all.
    steady_frames = 2400  # frames | 240..20000 | design | A call is taken up again after this long without cause, or after `restless_frames` where people keep walking past.

    # Zeros
    zero_shift_g = 6.5  # g | 1..20 | physics | The most that a restart moves a plate's zero: 2 g for each of three converters.
    retare_g = 1.5  # g | 0.5..5 | design | Drift beyond this is journalled, so that a restart is judged against a recent zero.
    mismatch_frames = 200  # frames | 40..800 | design | How long the load must differ from what stands before the board asks, as hands may be about to mend it.
    cleared_frames = 160  # frames | 40..800 | design | How long the board must be empty to count as cleared, as the last piece may be put back.
