"""The language server, through its protocol."""

import json
import shutil
import unittest

from harness import ROOT, repo, run, write_files
from lsp_client import Client, edited

BASE = ROOT / "testdata" / "bases" / "editor"
SCOUT, BADGE, SHEET = "schemas/scout.json", "schemas/badge.json", "layouts/scout.json"
WORLD, WALK, MARCH = "worlds/hill.world.json", "scenarios/ring-the-bell.json", "scenarios/long-march.json"


class ServerTest(unittest.TestCase):
    def setUp(self):
        self.root = self.enterContext(repo()) / "my game 100% #1"
        shutil.copytree(BASE, self.root)
        self.client = self.enterContext(Client(self.root))

    def change(self, path, old, new):
        text = self.client.texts.get(path) or (self.root / path).read_text(encoding="utf-8")
        self.assertIn(old, text)
        self.client.set_text(path, text.replace(old, new, 1))

    def codes(self):
        prefix = len(self.root.as_uri()) + 1
        return {uri[prefix:]: [d["code"] for d in found] for uri, found in self.client.settled().items()}

    def labels(self, path, marked):
        return [item["label"] for item in self.client.ask("completion", path, marked)]

    def hover(self, path, marked):
        return self.client.ask("hover", path, marked)["contents"]["value"]

    def files_of(self, locations):
        return sorted({location["uri"][len(self.root.as_uri()) + 1 :] for location in locations})

    def apply(self, edit):
        for path in self.files_of({"uri": uri} for uri in edit["changes"]):
            text = self.client.texts.get(path) or (self.root / path).read_text(encoding="utf-8")
            self.client.set_text(path, edited(text, edit["changes"][self.client.uri(path)]))


class Diagnostics(ServerTest):
    def test_an_unsaved_label_turns_another_file_red_until_it_is_closed(self):
        self.assertEqual(self.codes(), {})
        self.change(SCOUT, '"label": "Pace"', '"label": "Stride"')
        self.assertEqual(self.codes(), {BADGE: ["INPUT_INVALID"]})
        self.client.close(SCOUT)
        self.assertEqual(self.codes(), {})

    def test_positions_count_utf16_and_the_fix_mends_it(self):
        self.change(
            SHEET,
            "Stamina: {{element.attributes.stamina}}",
            "🙂é {{element.attributes.stamina}} {{element.attributes.stamin}}",
        )
        [found] = self.client.settled()[self.client.uri(SHEET)]
        marked = edited(self.client.texts[SHEET], [{"range": found["range"], "newText": "HERE"}])
        self.assertIn("}} {{HERE}}", marked)
        [action] = self.client.ask("codeAction", SHEET, "stamin‸}}", context={"diagnostics": []})
        self.apply(action["edit"])
        self.assertEqual(self.codes(), {})

    def test_a_change_on_disk_is_noticed_unasked(self):
        self.assertEqual(self.codes(), {})
        write_files(self.root, {BADGE: "{"})
        self.assertEqual(self.client.receive()["params"]["diagnostics"][0]["code"], "JSON_SYNTAX")

    def test_an_unsaved_rule_is_run(self):
        self.change("rules/scout.ts", "stamina: 6", "vigour: 6")
        self.assertIn("FRAME_BINDING_UNKNOWN", self.codes()[SHEET])


class Completion(ServerTest):
    def test_keys_words_and_ids_in_a_half_typed_file(self):
        self.change(
            WORLD,
            '"events": [',
            '"events": [{"id": "new", "wh\n}, {"when": {"on": "arr\n}},'
            '{"when": {"on": "leave", "place": }}, {"do": [{"set": "h\n}]}, '
            '{"when": {"on": "meet", "person": ""}},',
        )
        keys = self.labels(WORLD, '"new", "wh‸')
        self.assertIn("when", keys)
        self.assertNotIn("id", keys)
        self.assertIn("arrive", self.labels(WORLD, '"arr‸\n'))
        self.assertEqual(self.labels(WORLD, '"place": ‸}'), ["p0", "p1", "p2"])
        self.assertEqual(self.labels(WORLD, '"set": "h‸\n'), ["has_rope"])
        self.assertEqual(self.labels(WORLD, '"person": "‸"}'), ["p1-1"])

    def test_ids_from_other_files(self):
        self.assertEqual(self.labels(MARCH, '"action": "‸march"'), ["march", "pin"])
        self.assertEqual(self.labels(MARCH, '"badge": "‸swift"'), ["swift"])
        self.assertEqual(self.labels(WALK, '"‸silence"'), ["silence", "rope", "ring"])
        self.assertEqual(self.labels(BADGE, '"effect": "‸Pace"'), ["None", "Pace"])

    def test_a_binding_is_completed_and_closed(self):
        self.change(SHEET, '"Stamina: {{element.attributes.stamina}}"', '"Stamina: {{ele"')
        items = {item["label"]: item for item in self.client.ask("completion", SHEET, '{{ele‸"')}
        self.assertEqual(items["element.attributes.stamina"]["detail"], "number")
        self.apply({"changes": {self.client.uri(SHEET): [items["element.attributes.stamina"]["textEdit"]]}})
        self.assertEqual(self.codes(), {})
        self.assertIn("inputs.hours", self.labels(SCOUT, "{{inp‸uts.hours"))


class Navigation(ServerTest):
    def test_hover(self):
        self.assertIn("1 to 80 characters", self.hover(WORLD, '"tit‸le": "A new rope"'))
        self.assertIn("The Tower", self.hover(WALK, '"go": "p‸2"'))
        self.assertIn('"None" or "Pace"', self.hover(BADGE, '"effect": "Pa‸ce"'))
        self.assertIn("2 to 12, mean 7", self.hover(SHEET, "[[2‸d6"))

    def test_definition_references_and_symbols(self):
        ask = self.client.ask
        self.assertEqual(self.files_of(ask("definition", WALK, '"ro‸pe"')), [WORLD])
        self.assertEqual(
            self.files_of(ask("definition", SHEET, "{{element.attributes.sta‸mina")), ["rules/scout.ts"]
        )
        self.assertEqual(self.files_of(ask("definition", SCOUT, '"layouts/‸scout')), [SHEET])
        uses = ask("references", SCOUT, '"mar‸ch": {', context={"includeDeclaration": False})
        self.assertEqual(self.files_of(uses), [SHEET, "rules/scout.ts", MARCH])
        self.assertLessEqual(
            {"has_rope", "ring", "rung"}, {s["name"] for s in ask("documentSymbol", WORLD, "‸{")}
        )

    def test_renaming_leaves_a_repo_that_passes(self):
        for path, marked in [
            (WORLD, '"id": "has_‸rope"'),
            (WALK, '"ru‸ng"'),
            (SCOUT, '"mar‸ch": {'),
            (SCOUT, '"bad‸ges": {'),
            (SCOUT, '"pa‸ce": {'),
            (BADGE, '"id": "sw‸ift"'),
        ]:
            self.apply(self.client.ask("rename", path, marked, newName=f"new_{self.client.count}"))
            self.assertEqual(self.codes(), {}, marked)
        write_files(self.root, self.client.texts)
        self.assertEqual(run("test", cwd=self.root).stdout, "2 scenarios passed\n")

    def test_a_rename_that_would_merge_two_names_is_refused(self):
        self.assertIn("already", self.client.ask("rename", WORLD, '"id": "ro‸pe"', newName="ring")["message"])


class Robustness(ServerTest):
    def test_bad_messages_do_not_end_it(self):
        self.client.set_text(SCOUT)
        self.client.write(b"Content-Length: x\r\n\r\nContent-Length: 3\r\n\r\n{{{Content-Length: 2\r\n\r\n[]")
        document = {"uri": self.client.uri(SCOUT), "version": 9}
        self.client.notify("textDocument/didChange", {"textDocument": document, "contentChanges": [7]})
        for params in (
            None,
            {"textDocument": document},
            {"textDocument": document, "position": {"line": "x"}},
        ):
            self.assertEqual(self.client.request("textDocument/hover", params)["error"]["code"], -32602)
        backwards = {"start": {"line": 99999, "character": 5}, "end": {"line": -1, "character": 0}}
        text = json.dumps({"id": "\ud800"}, ensure_ascii=False)
        self.client.notify(
            "textDocument/didChange",
            {"textDocument": document, "contentChanges": [{"range": backwards, "text": text}]},
        )
        self.assertIn("KEY_REQUIRED", self.codes()[SCOUT])
        self.assertIsNone(self.client.request("shutdown", None)["result"])
        self.client.notify("exit", None)
        self.assertEqual(self.client.process.wait(10), 0)


if __name__ == "__main__":
    unittest.main()
