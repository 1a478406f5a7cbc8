"""What the screen says of a game of Tokyo Highway. `ui` adds what the buttons do."""

from nekoboard.games.tokyo_highway.state import State
from nekoboard.panel.screen_text import counted, listed

_BREACHES = {
    "entrance": "An entrance is one pillar, a road from the other.",
    "out_of_turn": "It is the other player's turn.",
    "base": "A road must start from a base point.",
    "loop": "A road may not close a loop.",
    "height": "Go one pillar up or down from the base point.",
    "stock": "You lack the pieces for it.",
    "reach": "A road cannot rest on both of those columns.",
    "touching": "It touches another road or column.",
    "over_column": "It passes over the other player's column.",
    "car": "The road has more cars than it earned.",
    "moved": "Nothing may move once the other player has built.",
}
MOVED = _BREACHES["moved"]
_QUESTIONS = {
    "junction": ("A junction?", "Is there one on top of the new column?"),
    "branch": ("A branch?", "Does the road branch from a junction?"),
    "stranded": ("Cannot build?", "If you can, build. A junction may let you."),
}
_AGAIN = "Clear the board to play again."


def player(seat: int) -> str:
    return f"Player {seat + 1}"


def title(state: State, prompt: dict) -> str:
    return "Game over" if state.over else player(prompt.get("seat", state.turn))


def score(state: State) -> str:
    return f"Cars {state.cars_earned[0]}:{state.cars_earned[1]}"


def height(pillars: int) -> str:
    return f"height {pillars}" if pillars else "an exit"


def said(state: State, prompt: dict, material: str | None) -> tuple[str, str]:
    """The headline and the detail. `material` is what a knock-down would be paid in, if the players chose."""
    ask = prompt["ask"]
    if ask == "clear":
        return player(state.result["winners"][0]) + " wins" if state.result else "Abandoned", _AGAIN
    if ask == "question":
        return _question(state, prompt, material)
    if ask == "mend":
        return "Not allowed", _BREACHES[prompt["rule"]]
    if ask == "cars":
        return "Set " + counted(prompt["count"], "car"), "On the new road."
    if ask == "entrance":
        return "Build an entrance", "Lay a road up to it." if state.stack else "Stand one pillar first."
    ways = [str(pillars) for pillars in prompt["heights"] if pillars]
    ways = ["height " + listed(ways, "or")] if ways else []
    ways += ["an exit"] * (0 in prompt["heights"]) + ["a junction"] * prompt["junction"]
    return "Build a road", "To " + listed(ways, "or") + "."


def _question(state: State, prompt: dict, material: str | None) -> tuple[str, str]:
    about = prompt["about"]
    if about == "knock_down":
        return "How many fell?", f"{player(prompt['seat'])} pays in {material or 'pieces'}."
    if about == "road":
        return "Is this right?", f"A road to {height(state.roads[-1].height)}."
    return _QUESTIONS[about]
