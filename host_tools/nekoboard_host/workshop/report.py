"""The doctor's report on the terminal."""

import math

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from nekoboard.layout import FRAMES_PER_S
from nekoboard_host.base.text import printable
from nekoboard_host.link.board import State
from nekoboard_host.workshop import findings
from nekoboard_host.workshop.examination import Examination


def print_report(out: Console, board: State, report: Examination, simulated: bool) -> None:
    vitals = report.vitals
    calibration = "calibrated" if report.calibrated else "not calibrated"
    out.print(Text.assemble("\n", (board.name, "bold"), f"  firmware {board.firmware}, {calibration}"))
    figures = Table.grid(padding=(0, 2))
    figures.add_column()
    figures.add_column(justify="right")
    figures.add_column(style="dim")
    figures.add_row("frame rate", f"{report.frames_per_s:.1f} /s", f"of {FRAMES_PER_S}")
    figures.add_row(
        "worst frame", f"{vitals['worst_us'] / 1000:.1f} ms", f"of {1000 / FRAMES_PER_S}, just now"
    )
    figures.add_row(
        "longest pause", f"{vitals['worst_ever_us'] / 1000:.0f} ms", "since it started, with flash writes"
    )
    figures.add_row(
        "free heap", f"{vitals['free_bytes'] // 1000} kB", f"{vitals['used_bytes'] // 1000} kB in use"
    )
    if not math.isnan(report.noise_g):
        figures.add_row("noise", f"{report.noise_g:.3f} g", "a reading, on the worst cell")
        figures.add_row("drift", f"{report.drift_g_per_min:.2f} g", "a minute, on the worst cell")
    out.print(Padding(figures, (0, 2), expand=False))
    if simulated:
        out.print(Text("  These are the simulator's figures, and say nothing of a real chip.", "dim"))
    print_crashes(out, vitals["crashes"])
    out.print()
    if report.findings:
        out.print(findings.listed(report.findings))
    if not report.faults:
        out.print(Text("✓ No fault found in the board.", "bold green"))
    if not report.room_checked:
        out.print(Text("Not checked, as this link is too slow (use --usb): shaking, draughts, hum.", "dim"))
    if not report.weighed:
        out.print(
            Text("Not checked, as that takes a weight: swapped or reversed cells, rubbing plates.", "dim")
        )


def print_crashes(out: Console, records: list[str]) -> None:
    for number, record in enumerate(records, 1):
        out.print(Text(f"\nCrash {number} of the last {len(records)}", "yellow"))
        for line in record.splitlines():
            out.print(Text("  " + printable(line), "dim"))
