"""Real editors: Neovim as a client, Vim's stock errorformat, and the VS Code package."""

import json
import os
import re
import subprocess
import unittest
import zipfile

from harness import FABLEDC, ROOT, repo, run, write_files

BASE = ROOT / "testdata" / "bases" / "editor"
ENVIRONMENT = os.environ | {"PATH": f"{FABLEDC.parent}:{os.environ['PATH']}"}


def break_a_flag(root):
    world = root / "worlds" / "hill.world.json"
    write_files(root, {world: world.read_text().replace('"set": "has_rope"', '"set": "has_rop"')})
    return next(n for n, line in enumerate(world.read_text().split("\n"), 1) if 'has_rop"' in line)


class Editors(unittest.TestCase):
    def test_neovim_breaks_fixes_and_renames(self):
        with repo(base=BASE) as root:
            result = subprocess.run(
                [
                    "nvim",
                    "--headless",
                    "--clean",
                    "-n",
                    "--cmd",
                    f"luafile {ROOT}/editors/neovim/fabledc.lua",
                    "-c",
                    f"luafile {ROOT}/tests/system/neovim_session.lua",
                ],
                cwd=root,
                env=ENVIRONMENT | {"XDG_CACHE_HOME": str(root / ".cache")},
                capture_output=True,
                text=True,
                timeout=100,
                stdin=subprocess.DEVNULL,
            )
            self.assertEqual(result.returncode, 0, result.stderr)
            self.assertIn('"ending": "pealed"', (root / "scenarios" / "ring-the-bell.json").read_text())
            self.assertEqual(run("test", cwd=root).stdout, "2 scenarios passed\n")

    def test_vim_reads_the_text_output(self):
        with repo(base=BASE) as root:
            line = break_a_flag(root)
            (root / "errors.txt").write_text(run("check", cwd=root).stderr)
            places = "map(filter(getqflist(), 'v:val.valid'), {_, e -> bufname(e.bufnr) . ':' . e.lnum})"
            subprocess.run(
                [
                    "vim",
                    "--clean",
                    "-es",
                    "-c",
                    "cgetfile errors.txt",
                    "-c",
                    f"call writefile({places}, 'places.txt')",
                    "-c",
                    "qa!",
                ],
                cwd=root,
                timeout=60,
            )
            self.assertEqual((root / "places.txt").read_text(), f"worlds/hill.world.json:{line}\n")

    def test_the_vs_code_package_and_its_problem_matcher(self):
        with repo(base=BASE) as root:
            subprocess.run(
                ["npm", "run", "--silent", "package", "--", "-o", root / "fabledc.vsix"],
                cwd=ROOT / "editors" / "vscode",
                check=True,
                capture_output=True,
            )
            with zipfile.ZipFile(root / "fabledc.vsix") as package:
                manifest = json.loads(package.read("extension/package.json"))
                self.assertIn(b"registerTaskProvider", package.read(f"extension/{manifest['main']}"))
            line = break_a_flag(root)
            pattern = manifest["contributes"]["problemMatchers"][0]["pattern"]
            match = re.match(pattern["regexp"], run("check", cwd=root).stderr.split("\n")[0])
            self.assertEqual(
                [match[pattern[part]] for part in ("file", "line", "severity", "code")],
                ["worlds/hill.world.json", str(line), "error", "REFERENCE_UNKNOWN"],
            )


if __name__ == "__main__":
    unittest.main()
