"""After any sequence of edits, the server and --watch report what a fresh check does."""

import json
import os
import random
import re
import shutil
import subprocess
import unittest

from harness import FABLEDC, ROOT, repo, run_json, write_files
from lsp_client import Client

BASE = ROOT / "testdata" / "bases" / "editor"
ORIGINALS = {str(p.relative_to(BASE)): p.read_text(encoding="utf-8") for p in sorted(BASE.rglob("*.*"))}
ORIGINALS[
    "fabled.json"
] = '{"name": "hill", "known": {"items": ["rope"]}, "lints": {"FRAME_UNUSED": "error"}}'


def random_text(chance, path, text):
    """The file mended, with a word or a number changed, or cut short."""
    words = list(re.finditer(r"\w+", text))
    if not words or chance.random() < 0.4:
        return ORIGINALS[path]
    word = chance.choice(words)
    if chance.random() < 0.15:
        return text[: word.start()]
    return (
        text[: word.start()]
        + chance.choice([chance.choice(words)[0], "9", word[0] + "x"])
        + text[word.end() :]
    )


def fresh(root):
    return run_json("check", "--no-cache", cwd=root)["diagnostics"]


class Incremental(unittest.TestCase):
    def test_server(self):
        chance = random.Random(1)
        with repo(base=BASE) as root, repo(base=BASE) as saved, Client(root) as client:
            seen = 0
            for _ in range(40):
                path = chance.choice(list(ORIGINALS))
                text = random_text(chance, path, (saved / path).read_text(encoding="utf-8"))
                write_files(saved, {path: text})
                client.set_text(path, text)
                if chance.random() < 0.3:
                    write_files(root, {path: text})
                    client.close(path)
                served = sorted(
                    (uri, d["range"]["start"]["line"] + 1, d["code"], d["message"].split("\n")[0])
                    for uri, found in client.settled().items()
                    for d in found
                )
                expected = sorted(
                    (client.uri(d["file"]), d["line"], d["code"], d["message"]) for d in fresh(saved)
                )
                self.assertEqual(served, expected)
                seen += len(expected)
            self.assertGreater(seen, 20)

    def test_watch(self):
        chance = random.Random(2)
        with repo(base=BASE) as root:
            command = [FABLEDC, "check", "--watch", "--format", "json"]
            watcher = subprocess.Popen(
                command, cwd=root, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
            )
            self.addCleanup(watcher.communicate)
            self.addCleanup(watcher.kill)
            self.assertEqual(self.next_report(watcher), [])
            for _ in range(25):
                self.change_at_random(chance, root)
                expected = fresh(root)
                # A run may have started between two steps of a change; the last one counts.
                while self.next_report(watcher) != expected:
                    pass

    def next_report(self, watcher):
        lines = []
        while not lines or lines[-1] != "}\n":
            lines.append(watcher.stdout.readline())
            self.assertTrue(lines[-1], "the watcher has stopped")
        return json.loads("".join(lines))["diagnostics"]

    def change_at_random(self, chance, root):
        path = chance.choice(list(ORIGINALS))
        file = root / path
        if file.exists() and file.parent != root and chance.random() < 0.15:
            shutil.rmtree(file.parent)
            return
        # As editors save: a new file, renamed over the old.
        text = random_text(chance, path, file.read_text(encoding="utf-8") if file.exists() else "")
        write_files(root, {".swap": text})
        file.parent.mkdir(exist_ok=True)
        os.replace(root / ".swap", file)


if __name__ == "__main__":
    unittest.main()
