"""A virtual board with a builder beside it, and the flaws of workmanship that no chip model has."""

import asyncio
import copy
import select
import socket
from contextlib import asynccontextmanager

import numpy as np
from typer.testing import CliRunner

from nekoboard.wire import lines
from nekoboard_host import cli
from nekoboard_host.base.tasks import until_one_ends
from nekoboard_host.link import Target, connect, pair
from nekoboard_host.sim.auto_calibrator import AutoCalibrator
from nekoboard_host.sim.board import flash_image
from nekoboard_host.sim.games.nekojima.sim_teaching import Box
from nekoboard_host.sim.radio import Radio
from nekoboard_host.sim.simulation import Simulation
from nekoboard_host.sim.table import Table
from nekoboard_host.sim.table.nekojima import Players, random_box
from nekoboard_host.workshop.bench import bench_of
from nekoboard_host.workshop.documents import default_rig
from nekoboard_host.workshop.examination import examine
from tests.store.images import read_document

GAME = "nekojima"
_AIR_STRETCH_MS, _CABLE_STRETCH_MS = 50, 100  # a packet takes one stretch to cross
_ANSWER_TURNS = 100


def as_built(seed, shape=None, backwards=0.3):
    """The standard board, with cells of its own."""
    rng, rig = np.random.default_rng([seed, 7]), copy.deepcopy(shape or default_rig(GAME))
    for cell in cells_of(rig):
        cell["counts_per_g"] = round(rng.uniform(1600, 2700) * (-1 if rng.random() < backwards else 1), 1)
    return rig


def cells_of(rig):
    return [cell for plate in rig["plates"] for cell in plate["cells"]]


class SetupRig:
    """With `calibrated` the board has the true rig; otherwise its flash is blank."""

    def __init__(self, folder, seed=0, rig=None, calibrated=True, conditions="typical", **board_options):
        self.table = Table(rig or as_built(seed), conditions, seed)
        self.players = Players(self.table, random_box(np.random.default_rng(seed)))
        flash = folder / f"flash-{seed}"
        if not calibrated:
            flash_image.create(flash, flash_image.STOCK_BLOCKS)
        self.simulation = Simulation(self.table, self.players.pieces, flash, **board_options)
        self.board = self.simulation.board
        self.calibrator = AutoCalibrator(self.table, Box(self.players))
        self.cable = Target(port=self.board.open_serial())
        self._air = False
        self._uncredited = 0  # characters of packets, as in `wire/lines.py`

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.board.close()

    async def during(self, work):
        """Time passes, and the builder follows the lights, until the work is done."""
        task, unanswered = asyncio.ensure_future(work), False

        try:
            while not task.done():
                printed = len(self.board.console)
                self._uncredited = self._unread()
                self.simulation.advance(_AIR_STRETCH_MS if self._air else _CABLE_STRETCH_MS)
                if self.calibrator:
                    self.calibrator.look(self.board.lights)
                if self._air:
                    await self.simulation.antenna.exchange()
                await asyncio.sleep(0 if self._air else 0.001)
                # Virtual time must not run away from a host that is waiting for its turn on a busy machine.
                said = self.board.console[printed:]
                self._count_packets(said)
                await self._wait_for_the_host(task, lambda: self._unread() < lines.CREDIT_SIZE)
                if self._unread() >= lines.CREDIT_SIZE:  # the host has stopped reading
                    self._uncredited = 0
                if unanswered and not said:
                    await self._wait_for_the_host(task, self._host_has_spoken)
                unanswered = said and not self._host_has_spoken()
            return task.result()
        finally:
            task.cancel()

    async def _wait_for_the_host(self, task, has_answered):
        for _ in range(_ANSWER_TURNS):
            if task.done() or not self.board._port._host or has_answered():
                break
            await asyncio.sleep(0.002)

    def _count_packets(self, said):
        for line in said.splitlines(keepends=True):
            if line in (lines.OPENED, lines.CLOSED):
                self._uncredited = 0
            elif line.startswith(lines.FROM_BOARD):
                self._uncredited += len(line)

    def _unread(self):
        return self._uncredited - lines.CREDIT_SIZE * self._typed().count(lines.CREDIT)

    def _typed(self):
        """By the host, and not yet read by the board."""
        host = self.board._port._host
        return host.recv(4096, socket.MSG_PEEK) if host and select.select([host], [], [], 0)[0] else b""

    def _host_has_spoken(self):
        """With more than a credit for what it has read, which comes before it has thought."""
        return bool(self._typed().replace(lines.CREDIT, b""))

    async def ask(self, work, target=None):
        """`work` is given a connected board: by the cable, unless there is a target."""

        async def visit():
            async with connect(target or self.cable) as board:
                return await work(board)

        return await self.during(visit())

    async def at_the_bench(self, work, *arguments, target=None):
        async def visit(board):
            async with bench_of(board) as bench:
                return await work(bench, *arguments)

        return await self.ask(visit, target)

    async def examine(self, district=None, weigh=False, target=None):
        return await self.ask(lambda board: examine(board, district, weigh), target)

    async def command(self, *arguments):
        """The real command, over the cable."""
        words = [*map(str, arguments), "--port", self.cable.port]
        return await self.during(
            asyncio.to_thread(CliRunner().invoke, cli.build(words[0]), words, catch_exceptions=False)
        )

    @asynccontextmanager
    async def on_air(self):
        """Bluetooth at its smallest MTU."""
        async with Radio() as radio:
            await self.simulation.go_on_air(radio)
            self.simulation.antenna.mtu, self._air = 23, True
            yield radio.target

    async def pair(self):
        await self.during(pair(self.cable))

    async def wait_ms(self, ms):
        until_ms = self.table.now_ms + ms
        while self.table.now_ms < until_ms:
            await asyncio.sleep(0.001)

    def stored(self, name):
        with self.board.files() as flash:
            return read_document(flash, GAME, name)

    async def game(self, target=None):
        """The events of the game in play."""

        async def follow(board):
            events = []

            async def gather():
                async for event in board.events():
                    events.append(event)

            await until_one_ends(gather(), self.wait_ms(4000))
            return events

        return await self.ask(follow, target)
