"""What the board is waiting for, in words, with a button for each thing that the players may say."""

from nekoboard.games.tokyo_highway.state import State
from nekoboard_host.games import mismatch
from nekoboard_host.games.tokyo_highway.narration import QUESTIONS, RULES, described, name_of, on_plate
from nekoboard_host.games.wording import Tone, confirmation, counted, listed, offer

_ALWAYS = {
    "undo": "Undo",
    "redo": "Redo",
    "overrule": "Overrule",
    "enter": "The road is laid, and the board missed it",
    "report_fall": "Report a knock-down",
}
_MOST_OFFERED_FALLEN = 6


def words(prompt: dict, rules: State, names: list[str]) -> dict:
    """`answers` answer the prompt, `about_last_turn` amend the turn before it, and `others` are the rest."""
    tone, headline, detail = _said(prompt, rules, names)
    asks_a_player = "seat" in prompt and prompt.get("about") != "load"
    return {
        "tone": tone,
        "who": name_of(prompt["seat"], names) if asks_a_player else None,
        "headline": headline,
        "detail": detail,
        "answers": _answers(prompt),
        "about_last_turn": [] if rules.asking() else _presumed(rules) + _junction_offer(rules, names),
        "others": _others(rules),
    }


def _others(rules: State) -> list[dict]:
    commands = rules.view()["commands"]
    offers = [offer(_ALWAYS[each["type"]], each) for each in commands if each["type"] in _ALWAYS]
    if {"type": "abandon"} in commands:
        option = offer("", {"type": "abandon"})
        offers.append(confirmation("Abandon the game", [option], "Nobody wins it.", "End the game"))
    return offers


def _said(prompt: dict, rules: State, names: list[str]) -> tuple[Tone, str, str]:
    match prompt:
        case {"ask": "entrance"}:
            detail = "Stand one pillar, wait for the beep, and lay a road up to it."
            return Tone.MOVE, "Build your entrance", detail
        case {"ask": "build", "heights": heights, "junction": junction}:
            columns = " or ".join(str(height) for height in heights if height)
            ways = ["an exit"] * (0 in heights) + [f"a column of {columns}"] * bool(columns)
            ways += ["any height with a junction"] * junction
            return Tone.MOVE, "Build a road", f"{', or '.join(ways).capitalize()}."
        case {"ask": "cars", "count": count}:
            return Tone.GOOD, f"Set {counted(count, 'car')}", "On the road that you have just laid."
        case {"ask": "mend", "rule": rule}:
            return Tone.FOUL, "That may not stand", f"{RULES[rule].capitalize()}. Put it right, or overrule."
        case {"ask": "question", "about": "load"}:
            return Tone.QUESTION, *mismatch.question(prompt, on_plate)
        case {"ask": "question", "about": "knock_down"}:
            detail = "Rebuild first, and then answer. If it was the other player, see More."
            return Tone.QUESTION, QUESTIONS["knock_down"], detail
        case {"ask": "question", "about": "stranded"}:
            detail = "The board may have missed a junction or miscounted. Build if you can. If not, you lose."
            return Tone.QUESTION, QUESTIONS["stranded"], detail
        case {"ask": "question", "about": about}:
            return Tone.QUESTION, QUESTIONS[about], f"The board takes it for {described(rules.roads[-1])}."
    return Tone.HEADLINE, *_ending(rules, names)


def _ending(rules: State, names: list[str]) -> tuple[str, str]:
    again = "To play again, clear the board and wait for the chime."
    if not rules.result:
        return "The game is abandoned", again
    winner = rules.result["winners"][0]
    loser = name_of(1 - winner, names)
    if rules.result["ending"] == "cars":
        reason = f"All {rules.cars_each()} cars are set."
    elif not rules.base_points(1 - winner):
        reason = f"{loser} has no base point left to build from."
    else:
        reason = f"{loser} has too few pieces left to build."
    return f"{name_of(winner, names)} wins", f"{reason} {again}"


def _answers(prompt: dict) -> list[dict]:
    match prompt:
        case {"ask": "cars"}:
            return [offer("They are set", {"type": "count_cars"})]
        case {"ask": "question", "about": "load"}:
            return mismatch.answers(prompt)
        case {"ask": "question", "about": "knock_down"}:
            return [
                offer(str(count or "None"), {"type": "pay", "pieces": count}, key=str(count))
                for count in range(_MOST_OFFERED_FALLEN + 1)
            ]
        case {"ask": "question", "about": "stranded"}:
            return [
                offer("There is none: end the game", {"type": "accept", "about": "stranded"}, primary=True)
            ]
        case {"ask": "question", "about": about}:
            yes = offer("Yes", {"type": "accept", "about": about}, primary=True)
            return [yes] if about == "road" else [yes, offer("No", {"type": "reject", "about": about})]
    return []


def _presumed(rules: State) -> list[dict]:
    """Playing on does not confirm a junction that the board presumed, so the doubt stays in view."""
    numbers = [str(number + 1) for number, road in enumerate(rules.roads) if road.is_presumed()]
    if not numbers or rules.over:
        return []
    which = f"Roads {listed(numbers)} each need" if len(numbers) > 1 else f"Road {numbers[0]} needs"
    return [offer(f"{which} a junction. Confirm that it is there", {"type": "accept", "about": "junction"})]


def _junction_offer(rules: State, names: list[str]) -> list[dict]:
    """The board cannot see a junction, so it is offered until the opponent builds."""
    road = rules.open_road()
    if not road or rules.over or road.junction or road.height < rules.lowest_junction():
        return []
    label = f"Tell the board: {name_of(road.seat, names)}'s road {len(rules.roads)} ends on a junction"
    return [offer(label, {"type": "correct", "junction": True})] * (rules.stocks[road.seat]["junctions"] > 0)
