"""Two evenings, two groups, two laptops and a misspelt name, on the whole virtual board."""

import asyncio
import re
from contextlib import asynccontextmanager

from nekoboard.layout import OK
from nekoboard_host.companion import Companion
from nekoboard_host.link import Target, connect, pair
from nekoboard_host.sim.radio import Radio
from nekoboard_host.sim.simulation import HOLD_MS, Simulation
from nekoboard_host.sim.table import Table, standard_rig
from nekoboard_host.sim.table.nekojima import Players
from nekoboard_host.workshop import documents
from nekoboard_host.workshop.bench import bench_of
from tests.live.serving import in_the_background


async def until(condition):
    async with asyncio.timeout(100):
        while not condition():
            await asyncio.sleep(0.01)


class Laptop:
    def __init__(self, companion, players):
        self.companion, self._players = companion, players

    def has_seen(self, *kinds):
        """In this order, in the board's newest game."""
        events = (
            iter(event["type"] for event in self.companion.game.events) if self.companion.game else iter(())
        )
        return all(kind in events for kind in kinds)

    async def next_game(self, start):
        number = self.companion.game.entry.number
        await start()
        await until(lambda: self.companion.game.entry.number > number and self.has_seen("tared"))

    async def new(self, *names):
        await self.next_game(lambda: self.companion.new_game(names, style="competitive"))

    async def clear(self):
        async def clear():
            self._players.clear()

        await self.next_game(clear)

    async def play(self, loser):
        for _ in range(loser + 1):
            self._players.place()
        self._players.topple(0)
        await until(lambda: self.has_seen("game_over") or self.has_seen("collapse", "asked"))
        if not self.has_seen("game_over"):  # a lone Denchuu that leaves the board may have been lifted
            await self.companion.command({"type": "accept", "about": "collapse"})
            await until(lambda: self.has_seen("game_over"))
        if self.companion.game.entry.summary.toppler != loser:  # the board could not tell, and asks
            await self.companion.command({"type": "blame", "seat": loser})
            await until(lambda: self.companion.game.entry.summary.toppler == loser)


@asynccontextmanager
async def following(target, db, players):
    companion = Companion(db, print)
    try:
        async with connect(target, patient=True) as board, in_the_background(companion.follow(board)):
            await until(lambda: companion.game and companion.game.entry.number == board.state.game_number)
            yield Laptop(companion, players)
    finally:
        companion.writer.close()


async def two_evenings(simulation, air, players, tmp_path):
    await pair(Target(port=simulation.board.open_serial()))
    async with following(air.target, tmp_path / "first", players) as laptop:
        await laptop.new("Mei", "O'Neil")
        await laptop.play(loser=0)
        await laptop.clear()
        async with bench_of(laptop.companion.board) as bench:
            await documents.fetch(bench, "nekojima", "pieces", tmp_path / "pieces.json")
        await until(lambda: laptop.has_seen("paused", "resumed"))
        ready_ms = players.table.now_ms + 5000
        await until(lambda: players.table.now_ms > ready_ms)
        await laptop.play(loser=1)
    simulation.board.cut_power()  # with the fallen pieces still on the board
    simulation.board.power_on()

    async def set_up_on_the_pod():
        simulation.press(OK)
        simulation.press(OK, held_ms=HOLD_MS)

    async with following(air.target, tmp_path / "second", players) as laptop:
        await until(lambda: laptop.has_seen("game_over", "resumed"))
        await laptop.clear()
        await laptop.play(loser=0)  # Ana and Bo, who give their names only afterwards
        await laptop.clear()
        await laptop.new("Mie", "o’neil")
        await laptop.play(loser=1)
        await laptop.clear()
        await laptop.next_game(set_up_on_the_pod)
        await laptop.play(loser=0)  # strangers


async def test_two_evenings_end_with_one_true_table(nekoboard, tmp_path):
    players = Players(Table(standard_rig("wired"), seed=4))
    with Simulation(players.table, players.pieces, tmp_path / "flash", seed=1) as simulation:
        async with Radio() as air:
            await simulation.go_on_air(air)
            async with in_the_background(simulation.run(None)):
                await two_evenings(simulation, air, players, tmp_path)

    def on(laptop, *arguments, stdin=""):
        done = nekoboard(*arguments, "--db", tmp_path / laptop, stdin=stdin)
        assert done.returncode == 0, done.stderr
        return done.stdout

    imported = on("first", "import", tmp_path / "second")
    assert "Added 3 new games" in imported and "Is Mie the same player as Mei?" in imported
    listed = [re.split(r"\s{2,}", line.strip()) for line in on("first", "games").splitlines()[3:]]
    assert [(row[0], row[3] if len(row) == 6 else "") for row in listed] == [
        ("1", "Mei, O'Neil"),
        ("2", "Mei, O'Neil"),
        ("3", ""),
        ("4", "Mie, O'Neil"),
        ("5", ""),
    ]
    assert "Mie's games are now Mei's" in on("first", "players", "rename", "Mie", "Mei", stdin="y\n")
    on("first", "players", "name", 3, "Ana", "Bo")
    on("first", "exclude", 5)
    on("first", "export", "--output", tmp_path / "club.nekoboard")
    on("second", "import", tmp_path / "club.nekoboard")

    tables = [
        re.findall(r"^ (\S+) +(\d) +(\d) +(\d) +\d +(\d+)\?", on(laptop, "stats"), re.M)
        for laptop in ("first", "second")
    ]
    assert tables[0] == tables[1]
    assert [row[:4] for row in tables[0]] == [  # games, wins, topples
        ("Mei", "3", "2", "1"),
        ("O'Neil", "3", "1", "2"),
        ("Bo", "1", "1", "0"),
        ("Ana", "1", "0", "1"),
    ]
