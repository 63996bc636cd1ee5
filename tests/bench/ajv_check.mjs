// Validates a repo's shapes with ajv: ajv_check.mjs SCHEMAS REPO. A peer in the benchmark, and a
// second opinion on `fabledc schema` in the tests.
import { readdirSync, readFileSync } from "node:fs";
import Ajv from "ajv";

const [schemas, root] = process.argv.slice(2);
const kindOfFolder = { schemas: "framework", layouts: "frame", scenarios: "scenario", pages: "page" };
// Without ownProperties every object would seem to have the key "constructor".
const ajv = new Ajv({ ownProperties: true, strictTypes: false });
const validators = new Map();
const read = (path) => JSON.parse(readFileSync(path, "utf8"));

function kindOf(name) {
  if (name.endsWith(".world.json")) return "world";
  if (name === "fabled.json") return "project";
  return name.endsWith(".json") ? kindOfFolder[name.split("/")[0]] : undefined;
}

for (const name of readdirSync(root, { recursive: true })) {
  const kind = kindOf(name);
  if (!kind) continue;
  if (!validators.has(kind)) validators.set(kind, ajv.compile(read(`${schemas}/${kind}.schema.json`)));
  const validate = validators.get(kind);
  if (!validate(read(`${root}/${name}`))) {
    console.log(`${name}: ${ajv.errorsText(validate.errors)}`);
    process.exitCode = 1;
  }
}
