"""Every code has a page in docs/diagnostics/, and the page's examples do what it says.

A page is `# CODE`, its meaning, `## Wrong` and `## Repair`. In those two sections a fenced block
under a line that is only a `path` is a file, and a `sh` block holds the commands (by default
`fabledc test`), of which the last is judged. The wrong example must give the code and no other
error. The repair's files are laid over the wrong ones, a line "Delete `path`." removes one, and the
result must give no diagnostic at all. Arguments pick the codes that hold them.
"""

import json
import os
import re
import subprocess
import sys

from harness import FABLEDC, ROOT, repo, run_cases, write_files

PAGES = ROOT / "docs" / "diagnostics"


def declared_codes():
    texts = (path.read_text() for path in (ROOT / "ir" / "codes").glob("*.def"))
    return {code for text in texts for code in re.findall(r'^FABLED_CODE\(\w+, "(\w+)"', text, re.M)}


def diagnostics_of(section, root):
    files = dict(re.findall(r"^`([^`\n]+)`\n+```\w*\n(.*?)^```", section, re.M | re.S))
    write_files(root, files | dict.fromkeys(re.findall(r"^Delete `([^`]+)`", section, re.M)))
    script = re.search(r"^```sh\n(.*?)\n```", section, re.M | re.S)
    commands = (script[1] if script else "fabledc test") + " --format json"
    earlier, _, last = commands.rpartition("\n")
    result = subprocess.run(
        ["bash", "-ec", f"{{ :\n{earlier}\n}} >&2\n{last}"],
        cwd=root,
        capture_output=True,
        text=True,
        env=os.environ | {"PATH": f"{FABLEDC.parent}:{ROOT}/node_modules/.bin:{os.environ['PATH']}"},
    )
    if not result.stdout:
        return [{"severity": "error", "code": "no JSON", "message": result.stderr}]
    return json.loads(result.stdout)["diagnostics"]


def check(code):
    page = PAGES / f"{code}.md"
    if not page.exists():
        return "it has no page"
    parts = re.fullmatch(rf"# {code}\n\n\S.*?\n## Wrong\n(.+)\n## Repair\n(.+)", page.read_text(), re.S)
    if not parts:
        return "the page needs its title, meaning, Wrong and Repair"
    with repo() as root:
        wrong, repaired = (diagnostics_of(section, root) for section in parts.groups())
    others = [d for d in wrong if d["code"] != code and d["severity"] == "error"]
    if others or code not in {d["code"] for d in wrong}:
        return f"the wrong example gives {[(d['code'], d['message']) for d in wrong]}"
    return f"the repair gives {[(d['code'], d['message']) for d in repaired]}" if repaired else ""


def main():
    declared = declared_codes()
    codes = sorted(declared | {page.stem for page in PAGES.glob("*.md") if page.stem != "README"})
    codes = [code for code in codes if any(pick in code for pick in sys.argv[1:] or [""])]
    return run_cases(codes, lambda code: check(code) if code in declared else "no such code")


if __name__ == "__main__":
    sys.exit(main())
