"""Random stories, played by a plain model that keeps the whole history, and then by fabledc.

The engine remembers the past in a few bits for each event. This holds it to the same events.
"""

import json
import operator
import random
import unittest

from harness import ROOT, repo, run

WORLD = json.loads((ROOT / "testdata/bases/orchard/worlds/orchard.world.json").read_text("utf-8"))
PARENTS = {p["id"]: p["parentId"] for p in WORLD["snapshot"]["compiled"]["places"]}
NAMES = {p["id"]: p["name"] for p in WORLD["snapshot"]["casts"]["p1"]}
PLACES, PEOPLE, FLAGS = list(PARENTS), list(NAMES), ["a", "b"]
OPS = {"=": operator.eq, "!=": operator.ne, ">=": operator.ge, "<": operator.lt}
QUIET = {"rest", "travel", "idle"}


def inside(place, outer):
    return place is not None and (outer in (None, place) or inside(PARENTS[place], outer))


def holds(condition, flags, party):
    if "any" in condition:
        return any(holds(choice, flags, party) for choice in condition["any"])
    if "party" in condition:
        return (condition["party"] in party) == (condition["is"] == "in")
    return OPS[condition["is"]](flags[condition["flag"]], condition["value"])


class Model:
    def __init__(self, events):
        self.events, self.fired, self.party = events, {}, []
        self.place, self.flags = "p1", dict.fromkeys(FLAGS, 0)
        self.history = [self.new_record() | {"empty": False}]

    def new_record(self):
        return {"moves": [], "named": set(), "deeds": [], "rested": False, "place": self.place}

    def allows(self, item, flags=None):
        return all(holds(c, flags or self.flags, self.turn_party) for c in item.get("if", []))

    def move(self, place):
        self.history[-1]["moves"].append((self.place, place))
        self.place = place

    def triggered(self, event, turn):
        when, now = event["when"], len(self.history) - 1
        on, place, last = when["on"], when.get("place"), self.fired.get(event["id"])
        past = self.history[:-1]
        heard = past[-1:] if last else past

        def moves(since):
            return [move for record in self.history[since:] for move in record["moves"]]

        tests = {
            "turn": lambda: not last and now >= when["turn"],
            "arrive": lambda: inside(self.place, place) and (not last or any(
                inside(b, place) and not inside(a, place) for a, b in moves(last + 1))),
            "leave": lambda: not inside(self.place, place) and any(
                inside(a, place) and not inside(b, place) for a, b in moves(now - 1)),
            "travel": lambda: self.place != past[-1]["place"] and inside(self.place, when["to"]),
            "meet": lambda: any(when["person"] in record["named"] for record in heard),
            "deed": lambda: any(place in record["deeds"] for record in heard),
            "rest": lambda: past[-1]["rested"],
            "idle": lambda: "go" not in turn and all(r["empty"] for r in past[-when["turns"]:]),
            "flags": lambda: not last or any(not self.allows(event, r["flags"]) for r in past[last:]),
        }
        return tests[on]()

    def may_fire(self, event):
        last = self.fired.get(event["id"])
        again = event.get("repeat") and last != len(self.history) - 1
        return (not last or again) and self.allows(event)

    def fire(self, event):
        self.fired[event["id"]] = len(self.history) - 1
        for action in event["do"]:
            if not self.allows(action):
                continue
            if "set" in action:
                self.flags[action["set"]] = action["value"]
            elif "move" in action:
                self.move(action["move"])
            elif "world" in action:
                self.history[-1]["deeds"].append(action["world"]["place"])
            elif "recruit" in action:
                self.history[-1]["named"].add(action["recruit"])
                self.party = list(dict.fromkeys([*self.party, action["recruit"]]))

    def fire_ready_events(self, turn):
        fired = []
        while True:
            had_quiet = any(event["when"]["on"] in QUIET for event in fired)
            ready = [e for e in self.events if self.may_fire(e) and self.triggered(e, turn)
                     and not (had_quiet and e["when"]["on"] in QUIET)]
            if not ready:
                return [event["id"] for event in fired]
            if ready[0]["when"]["on"] in QUIET:
                quiet = (e for e in ready if e["when"]["on"] in QUIET)
                ready = [max(quiet, key=lambda event: event["priority"])]
            self.fire(ready[0])
            fired.append(ready[0])

    def play(self, turn):
        record, reply = self.new_record(), turn["reply"]
        self.history.append(record)
        self.turn_party = self.party = turn.get("party", self.party)
        for place in turn.get("go", []):
            self.move(place)
        events = self.fire_ready_events(turn)
        if "place" in reply:
            self.move(reply["place"])
        record["named"] |= {person for person in PEOPLE if NAMES[person] == reply.get("text")}
        record["deeds"] += [deed["place"] for deed in reply.get("deeds", [])]
        accepted = False
        for tag in reply.get("tags", []):
            if "flag" in tag:
                self.flags[tag["flag"]], accepted = tag["value"], True
            elif self.may_fire(event := self.events[int(tag["event"])]):
                self.fire(event)
                accepted = True
        record.update(place=self.place, flags=dict(self.flags), rested="rest" in reply,
                      empty=not (events or accepted or "go" in turn or "place" in reply))
        return {"events": events, "flags": record["flags"], "place": self.place, "party": self.party}


def random_condition(rng, nested=False):
    kind = rng.random()
    if kind < 0.35 and not nested:
        return {"any": [random_condition(rng, True) for _ in range(2)]}
    if kind > 0.65:
        return {"party": rng.choice(PEOPLE), "is": rng.choice(["in", "out"])}
    return {"flag": rng.choice(FLAGS), "is": rng.choice(list(OPS)), "value": rng.randrange(1, 3)}


def random_event(rng, number):
    place, person = rng.choice(PLACES[1:]), rng.choice(PEOPLE)
    on, more = rng.choice([
        ("turn", {"turn": rng.randrange(1, 9)}), ("arrive", {"place": place}), ("flags", {}),
        ("leave", {"place": place}), ("travel", {"to": place}), ("meet", {"person": person}),
        ("deed", {"place": place}), ("rest", {}), ("idle", {"turns": rng.randrange(1, 3)}),
        ("flags", {}),
    ])
    # The check refuses an event that would set itself off.
    actions = [{"set": rng.choice(FLAGS), "value": rng.randrange(3)}, {"tell": "So."},
               {"recruit": rng.choice(PEOPLE), "if": [random_condition(rng)]}]
    actions += [{"move": rng.choice(PLACES)}] * (on != "arrive")
    actions += [{"world": {"deed": "improve", "place": rng.choice(PLACES)}}] * (on != "deed")
    event = {"id": str(number), "when": {"on": on, **more}, "gm": True, "priority": rng.randrange(2),
             "if": [random_condition(rng) for _ in range(rng.randrange(3))],
             "do": rng.sample(actions, 2)}
    return event | ({"repeat": True} if rng.random() < 0.8 else {})


def random_turn(rng, event_count):
    def some(chance, keys):
        return {key: value for key, value in keys.items() if rng.random() < chance}

    tags = [{"flag": rng.choice(FLAGS), "value": rng.randrange(3)},
            {"event": str(rng.randrange(event_count))}]
    reply = some(0.2, {
        "text": NAMES[rng.choice(PEOPLE)], "place": rng.choice(PLACES), "rest": "long",
        "deeds": [{"deed": "damage", "place": rng.choice(PLACES)}],
        "tags": rng.sample(tags, rng.randrange(1, 3)),
    })
    return some(0.25, {"go": rng.choices(PLACES, k=rng.randrange(1, 3)),
                       "party": rng.sample(PEOPLE, rng.randrange(3))}) | {"reply": reply}


class TurnModelTest(unittest.TestCase):
    def test_the_engine_agrees_with_the_whole_history(self):
        files, stories, firings = {}, 120, 0
        for seed in range(stories):
            rng = random.Random(seed)
            events = [random_event(rng, number) for number in range(rng.randrange(2, 10))]
            flags = [{"id": flag, "kind": "number", "initial": 0, "gm": True} for flag in FLAGS]
            model = Model(events)
            turns = [random_turn(rng, len(events)) for _ in range(50)]
            for turn in turns:
                turn["expect"] = model.play(turn)
                firings += len(turn["expect"]["events"])
            world = f"worlds/{seed}.world.json"
            files[world] = WORLD | {"story": {"storyVersion": 1, "flags": flags, "events": events}}
            files[f"scenarios/{seed}.json"] = {"id": f"seed-{seed}", "world": world, "turns": turns}
        self.assertGreater(firings, 1000)
        with repo(files) as root:
            report = json.loads(run("test", root, "--format", "json").stdout)
        errors = [d["message"] for d in report["diagnostics"] if d["severity"] == "error"]
        self.assertEqual(errors, [])
        self.assertEqual(report["scenarios"], {"passed": stories, "failed": 0})


if __name__ == "__main__":
    unittest.main()
