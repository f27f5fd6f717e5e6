#!/usr/bin/env python3
"""Prints the table of docs/forecast.md, on what Resolve does to the risk, by running the real program.

usage: resolve-table.py PATH_TO_FRAY
"""

import json
import subprocess
import sys
import tempfile

# The hit points of the fighter, the rogue, the cleric and the wizard, and the score that each attacks with.
PARTIES = {1: ([12, 10, 10, 8], 16), 5: ([44, 38, 38, 32], 18), 11: ([92, 80, 80, 68], 20)}

# What each caster adds to its list at each level.
CLERIC = {1: "sacred-flame,bless,healing-word,guiding-bolt", 5: "spiritual-weapon,spirit-guardians", 11: "flame-strike"}
WIZARD = {1: "fire-bolt,magic-missile,shield,burning-hands", 5: "scorching-ray,fireball", 11: "cone-of-cold"}

# Each spends the whole of its XP budget, or all but a little.
ENCOUNTERS = [
    (1, "Low", [(4, "Goblin Warrior")]),
    (1, "Moderate", [(1, "Bugbear Warrior"), (2, "Goblin Warrior")]),
    (1, "High", [(1, "Bugbear Warrior"), (4, "Goblin Warrior")]),
    (5, "Low", [(4, "Ogre"), (1, "Bugbear Warrior")]),
    (5, "Moderate", [(1, "Troll"), (2, "Ogre"), (1, "Bugbear Warrior")]),
    (5, "High", [(2, "Troll"), (1, "Ogre"), (1, "Bugbear Warrior")]),
    (11, "Low", [(1, "Frost Giant"), (2, "Hill Giant")]),
    (11, "Moderate", [(2, "Frost Giant"), (2, "Hill Giant")]),
    (11, "High", [(2, "Fire Giant"), (1, "Frost Giant"), (1, "Hill Giant")]),
]


def party(level):
    (fighter, rogue, cleric, wizard), score = PARTIES[level]

    def spells(by_level):
        return ",".join(names for learnt, names in by_level.items() if learnt <= level)

    return [
        f"pc Fighter {fighter} 18 class=fighter level={level} str={score} con=14 weapon=longsword mastery=longsword",
        f"pc Rogue {rogue} 15 class=rogue level={level} dex={score} con=14 weapon=rapier",
        f"pc Cleric {cleric} 18 class=cleric level={level} wis={score} con=14 spells={spells(CLERIC)}",
        f"pc Wizard {wizard} 12 class=wizard level={level} int={score} dex=14 con=14 spells={spells(WIZARD)}",
    ]


def forecast(fray, lines):
    with tempfile.TemporaryDirectory() as saves:

        def run(*arguments, typed=""):
            command = [fray, "--saves", saves, *arguments]
            return subprocess.run(command, input=typed, stdout=subprocess.PIPE, text=True, check=True).stdout

        run("new", "table")
        run("run", "table", typed="\n".join(lines))
        return json.loads(run("forecast", "table", "--json"))


def main(fray):
    print("| Level | Budget | Foes | Party wins | Someone down | Someone dead | A Resolve result |")
    print("|--:|---|---|--:|--:|--:|--:|")
    for level, budget, foes in ENCOUNTERS:
        report = forecast(fray, party(level) + [f'add "{name}" x{count}' for count, name in foes])
        without, with_it = report["without_resolve"]["spread"], report["tactics"]["spread"]
        cells = [str(level), budget, ", ".join(f"{count} {name}{'s' * (count > 1)}" for count, name in foes)]
        cells += [f"{100 * without[it]:.0f} → {100 * with_it[it]:.0f}" for it in ("win", "anyone_down", "anyone_dead")]
        cells.append(f"{100 * with_it['any_resolve_result']:.0f}")
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__)
