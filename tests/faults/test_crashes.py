"""A fault in the firmware itself: a restart into the same game, or else a state that can be mended."""

import json

import pytest

from nekoboard.games import catalogue
from nekoboard.layout import BACK
from nekoboard.store import crashes
from nekoboard.wire.checksum import verified
from nekoboard_host.base import firmware
from nekoboard_host.install import bundle, installer
from nekoboard_host.sim.board import Fault, still
from tests.faults.fault_rig import BOOT_MS, NORTH, SOUTH, FaultRig, Host
from tests.faults.flash_images import fill, write_game

PARTS = {
    "drivers": ("drivers.sensors", "Sensors.read"),
    "senses": ("sense.nekojima.senses", "Senses.think"),
    "rules": ("games.nekojima.game", "Game.apply"),
    "panel": ("panel.panel", "Panel.step"),
    "store": ("store.store", "Store.step"),
    "link": ("link.link", "Link.step"),
}
HUNG = "The main loop hung"
# The source of each kind of failure, and what its record says.
FAILURES = {
    "exception": ("{}['lost cat']", "KeyError: lost cat"),
    "hang": ("import time; time.sleep(3600)", HUNG),
    "busy hang": ("while True: pass", HUNG),
    "recursion": ("fail()", "recursion"),
    "leak": ("spy.use_up_the_heap()", "MemoryError"),
}
WATCHDOG_MS = 8000
EVERY_OTHER_RED = b"\x20\0\0\0\0\0" * 14
soak = pytest.mark.soak


def failing(module, method, failure, at_once=False):
    """A prelude. Unless `at_once`, the method works until the test sends "fail", and after a restart."""
    return f"""
        from simboard import mailbox
        from nekoboard.{module} import {method.partition(".")[0]}
        assert callable({method})
        def fail(*_, **__):
            {FAILURES[failure][0]}
        def install_fault(_):
            {method} = fail
        {"install_fault(None)" if at_once else "mailbox.listen('fail', install_fault)"}
    """


def records(fault_rig):
    return json.loads(verified(fault_rig.read(crashes.PATH))[len(crashes.SIGNATURE) :])["records"]


def has_stopped(fault_rig):
    lights = fault_rig.board.lights
    return lights.rstrip(b"\0") == EVERY_OTHER_RED.rstrip(b"\0") and fault_rig.board.console.endswith(b">>> ")


def crash(fault_rig):
    fault_rig.board.send("fail", None)
    fault_rig.advance(500 + BOOT_MS)


QUICK = [("rules", "exception"), ("link", "hang"), ("panel", "busy hang"), ("senses", "leak")]


@pytest.mark.parametrize(
    ("part", "failure"),
    [
        pytest.param(part, failure, marks=() if (part, failure) in QUICK else soak)
        for part in PARTS
        for failure in FAILURES
    ],
)
def test_a_failure_in_any_part_ends_in_the_same_game_with_a_record(tmp_path, part, failure):
    with FaultRig(tmp_path, failing(*PARTS[part], failure), tolerate_crashes=True) as fault_rig:
        fault_rig.advance(BOOT_MS)
        fault_rig.do("place", spots=NORTH)
        fault_rig.board.send("fail", None)
        if part == "rules":  # they are asked only when something happens
            fault_rig.do("touch_cord", cord=0, grams=3)
        fault_rig.advance(BOOT_MS + (WATCHDOG_MS + 500 if "hang" in failure else 1000))
        # The virtual board cannot break into a loop that never waits, so that stands for a hang below Python.
        assert fault_rig.board.resets == ["watchdog" if failure == "busy hang" else "reset"]
        fault_rig.do("place", spots=SOUTH)
        assert fault_rig.alarms() == ["placed"] * 2
        assert len(fault_rig.of("game_started")) == len(fault_rig.of("resumed")) == 1
        assert len(fault_rig.look().cubes()) == 2
        host = Host(fault_rig)
        host.connect()
        (record,) = host.call("vitals")["crashes"]  # what `doctor` prints
        assert FAILURES[failure][1] in record
        if failure == "hang":
            assert ", in fail\n" in record  # the function that hung
    print(f"1 {failure} in the {part}")


@soak
def test_a_second_crash_drops_the_game_only_if_it_comes_within_a_minute(tmp_path):
    with FaultRig(tmp_path, failing(*PARTS["panel"], "exception"), tolerate_crashes=True) as fault_rig:
        fault_rig.advance(BOOT_MS)
        crash(fault_rig)
        fault_rig.board.advance(still(60_000))
        crash(fault_rig)
        assert (len(fault_rig.of("resumed")), len(fault_rig.of("game_started"))) == (2, 1)
        crash(fault_rig)
        assert (len(fault_rig.of("resumed")), len(fault_rig.of("game_started"))) == (2, 2)
        assert fault_rig.do("place") == ["placed"]


def test_a_panic_is_recorded_and_counted(tmp_path):
    with FaultRig(tmp_path) as fault_rig:
        for _ in range(3):
            fault_rig.advance(BOOT_MS)
            fault_rig.board.reset()  # to the firmware, just what a panic looks like
        fault_rig.advance(BOOT_MS)
        assert has_stopped(fault_rig)
        assert ["MicroPython itself failed" in record for record in records(fault_rig)] == [True] * 3


def test_a_person_at_the_prompt_is_neither_interrupted_nor_recorded(tmp_path):
    with FaultRig(tmp_path) as fault_rig:
        fault_rig.advance(BOOT_MS)
        fault_rig.board.type(b"\x03")
        fault_rig.advance(100)
        fault_rig.board.type(b"import machine, time; time.sleep(20); machine.reset()\r")
        fault_rig.advance(20_500 + BOOT_MS)
        assert fault_rig.board.resets == ["reset"] and len(fault_rig.of("resumed")) == 1
        with pytest.raises(FileNotFoundError):
            records(fault_rig)


AT_EVERY_START = {
    "import": ("import sys; sys.modules['nekoboard.panel.panel'] = sys", "in <module>"),
    "hardware": (failing("drivers.buzzer", "Buzzer.__init__", "exception", at_once=True), "lost cat"),
    "hang": (failing("link.link", "Link.__init__", "hang", at_once=True), HUNG),
}


@pytest.mark.parametrize("where", ["import", "hardware", pytest.param("hang", marks=soak)])
def test_a_failure_at_every_start_ends_at_the_prompt_until_the_power_is_cycled(tmp_path, where):
    prelude, recorded = AT_EVERY_START[where]
    with FaultRig(tmp_path, prelude, tolerate_crashes=True) as fault_rig:
        fault_rig.advance(4 * WATCHDOG_MS + 6000)
        assert has_stopped(fault_rig) and len(fault_rig.board.resets) == 3
        assert [recorded in record for record in records(fault_rig)] == [True] * 3
        fault_rig.set_prelude("")
        fault_rig.switch_off_and_on()
        assert fault_rig.do("place") == ["placed"]


def test_a_flash_with_no_room_for_the_record_does_not_make_it_restart_for_ever(tmp_path):
    with FaultRig(
        tmp_path, failing(*PARTS["link"], "exception", at_once=True), tolerate_crashes=True
    ) as fault_rig:
        fill(fault_rig.board)
        fault_rig.advance(8000)
        assert has_stopped(fault_rig) and len(fault_rig.board.resets) == 3


def test_install_revives_a_board_that_has_stopped(tmp_path):
    """Only the supervisor and what it needs are installed: tests/board installs the whole firmware."""
    needed = ("main.py", "nekoboard/supervisor", "nekoboard/layout", "/__init__", "restarts", "store/files")
    needed += (
        "store/crashes",
        "store/spare_copy",
        "_mirror",
        "wire/package",
        "drivers/heap",
        "wire/checksum",
        "wire/fields",
    )
    paths = {name: path for name, path in firmware.files().items() if any(part in name for part in needed)}
    files = bundle.compiled({name: path.read_bytes() for name, path in paths.items()})
    missing = {"nekoboard/app.py": b"", "nekoboard/drivers/hardware.py": b"print('mended')"}
    with FaultRig(
        tmp_path, entry=None, from_flash=True, tolerate_crashes=True, flash_blocks=192
    ) as fault_rig:
        board = fault_rig.board
        with board.files() as flash:
            for name, code in files.items():
                flash.makedirs(f"/{name}".rpartition("/")[0] or "/setup", exist_ok=True)
                with flash.open(name, "wb") as file:
                    file.write(code)
        fault_rig.advance(8000)
        assert b"keeps failing" in board.console
        port = board.open_serial()
        with board.running():
            installer.install(port, files | missing, lambda *_: None)
        fault_rig.advance(2000)
        assert b"mended\r\n" in board.console


def journal(*events):
    vocabulary = catalogue.events("nekojima")
    return [vocabulary.encode(event) for event in events]


@pytest.fixture
def opening(tmp_path_factory):
    with FaultRig(tmp_path_factory.mktemp("opening")) as fault_rig:
        fault_rig.advance(BOOT_MS)
        fault_rig.do("place", spots=NORTH)
    return [{key: event[key] for key in event.keys() - {"t_ms", "game_number"}} for event in fault_rig.events]


def test_a_journal_that_cannot_be_folded_is_given_up_for_a_new_game(tmp_path, opening):
    with FaultRig(tmp_path, tolerate_crashes=True) as fault_rig:
        write_game(fault_rig.board, journal(*opening, {"type": "undone"}))
        fault_rig.advance(3000 + BOOT_MS)
        assert len(records(fault_rig)) == 2
        assert fault_rig.do("place") == ["placed"]
        fault_rig.switch_off_and_on()
        assert [event["game_number"] for event in fault_rig.of("resumed")] == [2]


@pytest.mark.parametrize(("played", "most"), [(True, 1000), pytest.param(False, 250, marks=soak)])
def test_a_game_cannot_grow_for_ever(tmp_path, opening, played, most):
    events = opening if played else opening[: [event["type"] for event in opening].index("placed")]
    with FaultRig(tmp_path) as fault_rig:
        write_game(fault_rig.board, journal(*events, *[{"type": "resumed"}] * (most - len(events) - 6)))
        fault_rig.advance(BOOT_MS)
        assert not fault_rig.of("game_started")
        for _ in range(6):
            fault_rig.board.cut_power()
            fault_rig.board.power_on()
            fault_rig.advance(BOOT_MS)
            if fault_rig.of("game_started"):
                break
        assert (len(fault_rig.of("game_started")), len(fault_rig.of("abandoned"))) == (1, played)


def test_the_longest_game_is_resumed_though_that_outlasts_the_watchdog(tmp_path, opening):
    """On the chip each stage may take seconds, and all together more than the watchdog allows."""
    slow = """
        import time
        from nekoboard.games.nekojima.game import Game
        from nekoboard.panel.panel import Panel
        from nekoboard.store.journal import Journal
        def slowed(method, seconds):
            return lambda *arguments: (time.sleep(seconds), method(*arguments))[1]
        Journal.__init__ = slowed(Journal.__init__, 5)
        Panel.__init__ = slowed(Panel.__init__, 5)
        Game.apply = slowed(Game.apply, 2)
    """
    with FaultRig(tmp_path, slow) as fault_rig:
        write_game(fault_rig.board, journal(*opening))
        fault_rig.advance(12_000 + 2000 * len(opening) + BOOT_MS)
        assert fault_rig.board.resets == [] and len(fault_rig.of("resumed")) == 1


@pytest.mark.parametrize("stuck_from_power_on", [False, True])
def test_a_stuck_back_button_does_not_leave_the_board_without_its_watchdog(tmp_path, stuck_from_power_on):
    with FaultRig(tmp_path, failing(*PARTS["link"], "hang"), tolerate_crashes=True) as fault_rig:
        fault_rig.advance(BOOT_MS)
        fault_rig.board.inject(Fault.BUTTON_STUCK, BACK)
        if stuck_from_power_on:
            fault_rig.switch_off_and_on()
            fault_rig.advance(20_000)
        for hangs in 1, 2:
            fault_rig.board.send("fail", None)
            fault_rig.advance(14_000)
            assert fault_rig.board.resets.count("reset") == hangs


def test_the_lights_follow_a_press_while_the_referee_never_has_time_to_spare(tmp_path):
    always_busy = """
        from simboard import mailbox
        from nekoboard.sense.nekojima.senses import Senses
        def think(self):
            self.busy = True
        mailbox.listen("think", lambda _: setattr(Senses, "think", think))
    """
    with FaultRig(tmp_path, prelude=always_busy) as fault_rig:
        fault_rig.advance(BOOT_MS)
        fault_rig.board.send("think", None)
        fault_rig.advance(100)
        before, fault_rig.board.buttons = fault_rig.board.lights, 1 << BACK
        fault_rig.advance(900)
        assert fault_rig.board.lights != before
