"""explore and graph on stories too large for a file test, and on text that must stay text."""

import json
import os
import pty
import shutil
import subprocess
import unittest
from xml.etree import ElementTree

from harness import EXAMPLE, FABLEDC, repo, run, run_json

WIN = [{"id": "win", "title": "Win", "epilogue": "Done."}]


def world(flags, events, endings=WIN):
    places = [{"id": "p0", "name": "Isle", "parentId": None}]
    return {"worlds/a.world.json": {
        "format": "marinara-world", "version": 2, "kit": {},
        "world": {"seed": 1, "generatorVersion": 1, "grounding": "expand", "brief": {}},
        "snapshot": {"snapshotVersion": 3, "generatorVersion": 1, "seed": 1, "casts": {},
                     "towns": {}, "compiled": {"startId": "p0", "places": places}},
        "story": {"storyVersion": 1, "flags": flags, "events": events, "endings": endings}}}


def number(name):
    return {"id": name, "kind": "number", "initial": 0}


def switch(name):
    return {"id": name, "kind": "bool", "initial": False}


def when(flag, op, value):
    return {"flag": flag, "is": op, "value": value}


def marked(name, conditions, *actions, **more):
    return {"id": name, "when": {"on": "gm"}, "gm": True, "if": conditions, "do": actions, **more}


def finale(*conditions):
    return {"id": "finale", "when": {"on": "flags"}, "if": conditions, "do": [{"ending": "win"}]}


def add(amount):
    return {"add": "x", "amount": amount}


def explore(files):
    with repo(files) as root:
        return run_json("explore", "--seconds", 100, cwd=root)["explore"][0]


class ExploreTest(unittest.TestCase):
    def test_a_conflict_is_proved_among_many_choices(self):
        events = [marked(f"favour{i}", [], add(1)) for i in range(30)]
        events += [marked(one, [when(other, "=", False)], {"set": one, "value": True})
                   for one, other in ("ab", "ba")]
        events.append(finale(when("x", ">=", 20), when("a", "=", True), when("b", "=", True)))
        found = explore(world([number("x"), switch("a"), switch("b")], events))
        self.assertEqual(found["endings"], {"win": "unreachable"})
        self.assertEqual(list(found["events"].values()), ["reachable"] * 32 + ["unreachable"])

    def test_counts_are_exact(self):
        for amounts, need, verdict in [((3, 5), 7, "unreachable"), ((3, 5), 19, "reachable"),
                                       ((7, -5), 1, "reachable"), ((0.1,), 0.3, "unreachable"),
                                       ((0.25,), 1.5, "reachable")]:
            with self.subTest(amounts=amounts, need=need):
                events = [marked(f"e{i}", [], add(a), repeat=True) for i, a in enumerate(amounts)]
                flag = {**number("x"), "min": -40, "max": 40}
                found = explore(world([flag], events + [finale(when("x", "=", need))]))
                self.assertEqual(found["endings"], {"win": verdict})

    def test_a_long_wait_is_one_line(self):
        late = {"id": "late", "when": {"on": "turn", "turn": 2000}, "do": [{"ending": "win"}]}
        self.assertEqual(explore(world([], [late]))["ways"][0]["steps"],
                         ["turns 1 to 1999: wait", 'turn 2000: "late" fires'])

    def test_the_example_is_proven_and_its_witnesses_pass(self):
        with repo(base=EXAMPLE) as root:
            arguments = ("explore", "--seconds", 100, "--write", "scenarios", "--deny-warnings")
            first = run(*arguments, "--format", "json", cwd=root)
            self.assertEqual(first.returncode, 0, first.stdout)
            self.assertEqual(run(*arguments, "--format", "json", "-j1", cwd=root).stdout,
                             first.stdout)
            output = json.loads(first.stdout)
            endings = output["explore"][0]["endings"]
            self.assertEqual(set(endings.values()), {"reachable"})
            expected = [json.loads((root / path).read_text())["turns"][-1]["expect"]["ending"]
                        for path in output["written"]]
            self.assertEqual(expected, list(endings))
            self.assertEqual(run("test", cwd=root).returncode, 0)

    def test_progress_shows_on_a_terminal_alone(self):
        # Counting to a thousand million cannot finish, on any machine.
        files = world([number("x")],
                      [marked("more", [], add(1), repeat=True), finale(when("x", ">=", 1e9))])
        files = {f"worlds/w{i}.world.json": files["worlds/a.world.json"] for i in range(16)}
        arguments = ["explore", "-j1", "--seconds", "0.04"]
        with repo(files) as root:
            piped = run(*arguments, cwd=root)
            self.assertEqual(piped.stderr, "")
            self.assertIn('ending "win": unknown', piped.stdout)
            reader, writer = pty.openpty()
            subprocess.run([FABLEDC, *arguments], cwd=root, stderr=writer,
                           stdout=subprocess.DEVNULL, check=True, timeout=120)
            os.write(writer, b"end")
            shown = os.read(reader, 4096).decode()
            os.close(reader)
            os.close(writer)
        self.assertRegex(shown, r"Exploring story \d+ of 16: \d of 3 decided")


class GraphTest(unittest.TestCase):
    TITLE = '"> <b>&amp; \\N \\ #35; `x` %%'

    def graph(self, form):
        files = world([], [finale()], [{**WIN[0], "title": self.TITLE}])
        with repo(files) as root:
            return run("graph", "--format", form, cwd=root).stdout

    @unittest.skipUnless(shutil.which("dot"), "needs Graphviz")
    def test_dot_shows_text_as_it_was_written(self):
        svg = subprocess.run(["dot", "-Tsvg"], input=self.graph("dot"), capture_output=True,
                             text=True, check=True).stdout
        texts = ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")
        self.assertIn(self.TITLE, [text.text for text in texts])

    def test_mermaid_escapes_its_own_syntax(self):
        self.assertIn("#34;#62; #60;b#62;#38;amp#59; #92;N #92; #35;35#59; #96;x#96; #37;#37;",
                      self.graph("mermaid"))


if __name__ == "__main__":
    unittest.main()
