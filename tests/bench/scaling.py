"""Repos that grow in one direction each: scaling.py DIRECTION SIZE DIR."""

import json
import sys
from pathlib import Path

from corpus import Writer


def files(writer, size):
    for index in range(size):
        writer.save(
            f"pages/{index // 100}/{index}.json",
            {"name": f"p{index}", "type": "static", "entries": [{"id": f"e{index}", "type": "fact"}]},
        )


def presets(writer, size):
    writer.catalog(1, presets=size, frames=1)


def nodes(writer, size):
    writer.catalog(1, presets=1, frames=0)
    framework = json.loads((writer.root / "schemas/item0.json").read_text())
    framework["frames"] = [writer.frame("item0", 0, ["weight"])]
    writer.save("schemas/item0.json", framework)
    frame = json.loads((writer.root / "layouts/item0/0.json").read_text())
    frame["layout"]["children"] *= size // 18
    writer.save("layouts/item0/0.json", frame)


def frameworks(writer, size):
    writer.save("rules/thing.ts", "export const thing = () => ({ weight: 1 });")
    for index in range(size):
        writer.save(
            f"schemas/f{index}.json",
            {
                "id": f"f{index}",
                "name": "F",
                "elementType": "item",
                "constructor": "rules/thing.ts",
                "inputs": {},
            },
        )


def rules(writer, size):
    for index in range(size):
        writer.save(f"rules/r{index}.ts", f"export const r{index} = () => {index};")
    writer.save("rules/thing.ts", "export const thing = () => ({ weight: 1 });")
    writer.save(
        "schemas/f.json",
        {
            "id": "f",
            "name": "F",
            "elementType": "item",
            "constructor": "rules/thing.ts",
            "inputs": {},
            "ledgerFunctions": {f"r{index}": {"source": f"rules/r{index}.ts"} for index in range(size)},
        },
    )


def scenarios(writer, size):
    writer.catalog(1, presets=1, frames=0)
    scenario = json.loads((writer.root / "scenarios/item0.json").read_text())
    for index in range(size):
        writer.save(f"scenarios/s{index}.json", {**scenario, "id": f"s{index}"})


def places(writer, size):
    writer.stories(1)
    world = json.loads((writer.root / "worlds/w0.world.json").read_text())
    rows = world["snapshot"]["compiled"]["places"]
    rows += [
        {"id": f"p{index}", "name": "Deeper", "parentId": f"p{index - 1}"} for index in range(len(rows), size)
    ]
    writer.save("worlds/w0.world.json", world)


def items(writer, size):
    catalog = [{"id": f"i{index}", "slot": "HELMET", "stats": {"HEALTH": index % 9}} for index in range(size)]
    writer.save(
        "pages/core.json",
        {
            "name": "core",
            "type": "static",
            "entries": [
                {"id": "state", "type": "btc_player_state_artifact", "artifactId": "state"},
                {
                    "id": "core",
                    "type": "btc_rpgcore_configuration",
                    "stats": {"artifact": "state"},
                    "items": {"categories": [{"id": "all", "items": catalog}]},
                },
            ],
        },
    )


def errors(writer, size):
    """On one very long line, each a misspelling of one of as many names."""
    entries = [
        {"id": f"entry{index}", "type": "action", "triggers": [f"entrï{index}"]} for index in range(size)
    ]
    writer.save(
        "pages/all.json",
        json.dumps({"name": "all", "type": "sequence", "entries": entries}, ensure_ascii=False),
    )


# The smaller of the two sizes that are compared.
DIRECTIONS = {
    files: 2000,
    presets: 20000,
    nodes: 20000,
    frameworks: 200,
    rules: 200,
    scenarios: 200,
    places: 20000,
    items: 5000,
    errors: 10000,
}

if __name__ == "__main__":
    globals()[sys.argv[1]](Writer(Path(sys.argv[3]), 1), int(sys.argv[2]))
