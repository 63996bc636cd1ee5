"""Rules that misbehave, and the processes and files that running rules takes."""

import json
import os
import shutil
import signal
import subprocess
import time
import unittest
from pathlib import Path

from harness import FABLEDC, ROOT, repo, run, run_json

MINER = ROOT / "testdata" / "bases" / "miner"
LOOP = "export function power() {\n  let n = 0;\n  for (;;) n++;\n}\n"


def framework(name, presets=0, **more):
    return {
        "id": name, "name": name, "elementType": "item", "constructor": f"rules/{name}.ts",
        "inputs": {"n": {"label": "N", "defaultValue": 0}},
        "content": [{"id": f"p{i}", "name": "P", "parameters": {"n": i + 1}} for i in range(presets)],
        **more,
    }


def faults(root, *command):
    found = run_json(*command, cwd=root)["diagnostics"]
    return [(d["code"], d["file"], d["line"]) for d in found]


def wait_for(condition):
    for _ in range(3000):
        if found := condition():
            return found
        time.sleep(0.02)
    raise AssertionError("it never happened")


def state_of(process):
    """The fields of /proc/PID/stat from the name on; none if it has ended."""
    try:
        fields = Path(f"/proc/{process}/stat").read_text().split()[1:]
    except OSError:
        return None
    return None if fields[1] == "Z" else fields


def busy_worker(parent):
    for entry in filter(str.isdigit, os.listdir("/proc")):
        fields = state_of(entry)
        if fields and fields[0] == "(fabledc-rules)" and int(fields[2]) == parent.pid:
            if int(fields[12]) > os.sysconf("SC_CLK_TCK") / 5:
                return int(entry)
    return None


def start_check(root, **more):
    return subprocess.Popen([FABLEDC, "check", "--format", "json"], cwd=root,
                            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, **more)


class Limits(unittest.TestCase):
    def test_a_loop_under_many_frameworks_and_presets_is_one_error(self):
        files = {"rules/slow.ts": "export function slow(n: number) {\n  while (n > 0) n++;\n}\n"}
        for i in range(20):
            files[f"schemas/f{i}.json"] = framework(f"f{i}", presets=50)
            files[f"rules/f{i}.ts"] = 'import { slow } from "./slow";\nexport default (i) => (slow(i.n), i);'
        with repo(files) as root:
            self.assertEqual(faults(root, "build"), [("RULE_LIMIT", "rules/slow.ts", 2)])

    def test_memory_is_limited_and_other_rules_still_run(self):
        files = {"rules/power.ts": "export const power = () => new Uint8Array(2e9).length;",
                 "schemas/z.json": framework("z"), "rules/z.ts": "export default () => 7;"}
        with repo(files, base=MINER) as root:
            self.assertEqual(faults(root, "check"),
                             [("RULE_LIMIT", "rules/power.ts", 1), ("RULE_FAILED", "rules/z.ts", 1)])


class Isolation(unittest.TestCase):
    def test_no_way_out_has_a_name(self):
        names = """process require fetch XMLHttpRequest WebSocket setTimeout performance crypto os read
            load print WebAssembly SharedArrayBuffer Atomics WeakRef FinalizationRegistry Intl""".split()
        rule = f"""const outer = Function("return this")();
            export default () => {{ for (const name of {json.dumps(names)}) if (name in outer) throw name;
            return {{}}; }};"""
        with repo({"schemas/a.json": framework("a"), "rules/a.ts": rule}) as root:
            self.assertEqual(faults(root, "check"), [])

    def test_nothing_reaches_the_next_scenario(self):
        rule = """
            const holders: any[] = [globalThis, Object.prototype, Array.prototype, Math, Math.max, element,
              refuse, Object.prototype.toString, Object.getPrototypeOf([].values()),
              Object.getPrototypeOf(function* () {}).prototype, Object.getPrototypeOf(Int8Array), {}];
            export const a = () => ({ seen: 0 });
            export function mark(self: ElementRef) {
              element.set(self, "seen", holders.filter((h) => h.mark).length + RegExp.$1.length);
              for (const holder of holders) Reflect.set(holder, "mark", 1);
              /(mark)/.test("mark");
            }"""
        files = {"rules/a.ts": rule,
                 "schemas/a.json": framework("a", actionFunctions={"mark": {"source": "rules/a.ts"}})}
        for name in "xyz":
            step = {"action": "mark", "expectedValuesAfter": {"seen": 0}}
            files[f"scenarios/{name}.json"] = {
                "id": name, "framework": "a", "parameters": {}, "actions": [step]}
        with repo(files) as root:
            self.assertEqual(run_json("test", "-j", 1, cwd=root)["scenarios"], {"passed": 3, "failed": 0})

    def test_frozen_built_ins_can_still_be_shadowed(self):
        rule = """class Oops extends Error { constructor() { super(); this.name = "Oops"; } }
            export default () => { const out: any = {}; out.valueOf = new Oops().name; return out; };"""
        with repo({"schemas/a.json": framework("a"), "rules/a.ts": rule}) as root:
            fields = run_json("inspect", cwd=root)["frameworks"]["a"]["fields"]
            self.assertEqual(fields, {"valueOf": "string"})


class Processes(unittest.TestCase):
    def test_a_killed_worker_is_a_diagnostic(self):
        with repo({"rules/power.ts": LOOP}, base=MINER) as root, start_check(root) as check:
            os.kill(wait_for(lambda: busy_worker(check)), signal.SIGKILL)
            [found] = json.load(check.stdout)["diagnostics"]
            self.assertEqual((found["code"], check.wait()), ("RULE_FAILED", 1))
            self.assertIn("killed by signal 9", found["message"])

    def test_a_busy_worker_ends_with_fabledc(self):
        with repo({"rules/power.ts": LOOP}, base=MINER) as root, start_check(root) as check:
            worker = wait_for(lambda: busy_worker(check))
            check.kill()
            wait_for(lambda: state_of(worker) is None)

    def test_no_temporary_folder_is_left(self):
        slow_esbuild = '#!/bin/sh\nwhile [ -e "$PWD/.tsconfig.json" ]; do sleep 0.1; done\n'
        with repo(base=MINER) as root, repo({"esbuild": slow_esbuild}) as tools, repo() as scratch:
            environment = os.environ | {"TMPDIR": str(scratch)}
            self.assertEqual(run("check", cwd=root, env=environment).returncode, 0)
            self.assertEqual(os.listdir(scratch), [])
            (tools / "esbuild").chmod(0o755)
            with start_check(root, env=environment | {"PATH": f"{tools}:{os.environ['PATH']}"}) as check:
                wait_for(lambda: list(scratch.glob("*/package.json")))
                check.kill()
            wait_for(lambda: not os.listdir(scratch))

    def test_missing_tools_matter_only_with_rules(self):
        with repo(base=MINER) as root, repo() as elsewhere:
            alone = shutil.copy(FABLEDC, elsewhere)
            result = subprocess.run([alone, "check"], cwd=root, capture_output=True, text=True)
            self.assertEqual((result.returncode, result.stderr.count("TOOL_MISSING:")), (2, 1))
            self.assertIn("fabledc-rules", result.stderr)
            worlds = ROOT / "testdata" / "bases" / "editor" / "worlds"
            shutil.copytree(worlds, elsewhere / "worlds")
            result = subprocess.run([alone, "check"], cwd=elsewhere, capture_output=True, env={"PATH": ""})
            self.assertEqual(result.returncode, 0, result.stderr)


class Bundling(unittest.TestCase):
    @staticmethod
    def many_rules():
        files = {"rules/base.json": '{"b": 1, "a": 2}',
                 "rules/twice.ts": 'import base from "./base.json";\n'
                                   'export const twice = (n) => n * base.a;\n'}
        for i in range(30):
            files[f"schemas/f{i}.json"] = framework(f"f{i}", presets=2)
            files[f"rules/f{i}.ts"] = ('import { twice } from "./twice";\n'
                                       "export default (i) => ({ n: twice(i.n), text: `é\n` });\n")
        return files

    def test_bytes_do_not_depend_on_how_rules_are_saved(self):
        def built(files, jobs):
            with repo(files) as root:
                self.assertEqual(run("build", "-j", jobs, cwd=root).returncode, 0)
                return (root / "dist" / "content.fbundle").read_bytes()

        plain = self.many_rules()
        windows = {name: text.replace(" ", "\r\n" if name.endswith(".json") else " ")
                   .replace("\n", "\r\n").encode("utf-16")
                   for name, text in plain.items() if name.startswith("rules/")}
        self.assertEqual(built(plain, 1), built(plain | windows, 8))

    def test_a_failure_in_any_part_is_at_its_line(self):
        files = self.many_rules() | {
            f"rules/f{i}.ts": "\r\n" * i + 'export default () => { throw "😀"; };' for i in (0, 15, 9)}
        with repo(files) as root:
            self.assertEqual(faults(root, "check"),
                             [("RULE_FAILED", f"rules/f{i}.ts", i + 1) for i in (0, 15, 9)])


if __name__ == "__main__":
    unittest.main()
