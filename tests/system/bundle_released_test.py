"""Released bundles must open in every later release, and still show all that they did.

scripts/keep-bundle adds one to testdata/bundles/.
"""

import json
import unittest

from harness import ROOT, run, run_json

BUNDLES = ROOT / "testdata" / "bundles"


class ReleasedBundles(unittest.TestCase):
    def assert_holds(self, now, then, path):
        """A later release may add members to an object."""
        if isinstance(then, dict) and isinstance(now, dict):
            for key in then:
                self.assertIn(key, now, path)
                self.assert_holds(now[key], then[key], f"{path}/{key}")
        elif isinstance(then, list) and isinstance(now, list) and len(now) == len(then):
            for index, item in enumerate(then):
                self.assert_holds(now[index], item, f"{path}/{index}")
        else:
            self.assertEqual(now, then, path)

    def test_each_still_opens(self):
        bundles = sorted(BUNDLES.glob("*.fbundle"))
        self.assertIn(BUNDLES / "v1.fbundle", bundles)
        for bundle in bundles:
            verified = run("verify", bundle, "--key", bundle.with_suffix(".pub"))
            self.assertEqual(verified.returncode, 0, verified.stderr)
            kept = json.loads(bundle.with_suffix(".inspect.json").read_text())
            self.assert_holds(run_json("inspect", bundle), kept, bundle.name)
            kept = json.loads(bundle.with_suffix(".export.json").read_text())
            self.assertEqual(json.loads(run("export", bundle).stdout), kept)


if __name__ == "__main__":
    unittest.main()
