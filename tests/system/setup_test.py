"""init, schema, types and explain."""

import os
import subprocess
import unittest

from harness import EXAMPLE, ROOT, repo, run, run_json, write_files

WITH_TSC = os.environ | {"PATH": f"{ROOT}/node_modules/.bin:{os.environ['PATH']}"}


def ajv(root):
    """The files of a repo that its JSON Schemas refuse."""
    run("schema", "-o", ".schemas", cwd=root)
    command = ["node", ROOT / "tests" / "bench" / "ajv_check.mjs", root / ".schemas", root]
    return subprocess.run(command, capture_output=True, text=True)


class Init(unittest.TestCase):
    def test_each_template_builds_without_a_warning_and_fits_the_schemas(self):
        for template in ("sheet", "story", "progression"):
            with self.subTest(template), repo() as root:
                self.assertEqual(run("init", "--template", template, cwd=root).returncode, 0)
                built = run_json("build", cwd=root)
                self.assertEqual((built["diagnostics"], built["scenarios"]), ([], {"passed": 1, "failed": 0}))
                self.assertTrue((root / ".github" / "workflows" / "content.yml").exists())
                self.assertEqual(ajv(root).returncode, 0)

    def test_a_repo_with_content_gets_no_sample(self):
        with repo(base=EXAMPLE) as root:
            self.assertEqual([path for path in run_json("init", cwd=root)["created"] if path[0] != "."], [])
            self.assertTrue((root / ".vscode" / "settings.json").exists())

    def test_nothing_is_overwritten(self):
        with repo({".gitignore": "mine\n", "rules/scout.ts": "// mine\n"}) as root:
            self.assertEqual(run_json("init", cwd=root)["kept"], [".gitignore", "rules/scout.ts"])
            self.assertEqual((root / "rules" / "scout.ts").read_text(), "// mine\n")
            self.assertEqual(run_json("init", cwd=root)["created"], [])


class Schemas(unittest.TestCase):
    def test_ajv_accepts_every_valid_example(self):
        for base in [EXAMPLE, *(ROOT / "testdata" / "bases").iterdir()]:
            with self.subTest(base.name), repo(base=base) as root:
                if run("check", cwd=root).returncode == 0:
                    result = ajv(root)
                    self.assertEqual(result.returncode, 0, result.stdout + result.stderr)

    def test_ajv_misses_no_constructor(self):
        with repo({"schemas/a.json": {"id": "a", "name": "A", "elementType": "item", "inputs": {}}}) as root:
            self.assertIn("'constructor'", ajv(root).stdout)


class Types(unittest.TestCase):
    def test_tsc_passes_on_the_example(self):
        with repo(base=EXAMPLE) as root:
            result = run("check", "--types", cwd=root, env=WITH_TSC)
            self.assertEqual(result.returncode, 0, result.stderr)

    def test_a_misspelt_field_fails_in_tsc_and_in_check(self):
        with repo() as root:
            run("init", cwd=root)
            rule = root / "rules" / "scout.ts"
            write_files(root, {rule: rule.read_text().replace('set(self, "stamina"', 'set(self, "stamnia"')})
            tsc = subprocess.run(["tsc"], cwd=root, env=WITH_TSC, capture_output=True, text=True)
            self.assertEqual(tsc.stdout.count("error TS"), 1, tsc.stdout)
            self.assertRegex(
                run("check", "--types", cwd=root, env=WITH_TSC).stderr,
                r"^rules/scout.ts:10:21: error: RULE_TYPE: .*stamnia",
            )


class Explain(unittest.TestCase):
    def test_the_manuals_list_is_current(self):
        """If not: fabledc explain --format markdown > docs/diagnostics/README.md"""
        self.assertEqual(
            run("explain", "--format", "markdown").stdout,
            (ROOT / "docs" / "diagnostics" / "README.md").read_text(encoding="utf-8"),
        )

    def test_a_page_and_a_slip(self):
        self.assertIn("Repair", run("explain", "json-syntax").stdout)
        self.assertIn("did you mean JSON_SYNTAX?", run("explain", "JSON_SINTAX").stderr)


if __name__ == "__main__":
    unittest.main()
