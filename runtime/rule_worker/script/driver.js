// Answers fabledc's messages by calling rules. Elements live in fabledc: a rule that reads or
// writes one asks, and fabledc may run other rules before it answers.
//
//   fabledc says                                   the worker answers
//   load code name                                 done
//   exports fresh file                             done name...
//   construct fresh file function names rows ...   rows, then for each: fields n name... value...,
//                                                  same value..., or a stop
//   call fresh file function kind self ...         done value, or a stop
//   (to `ask operation argument...`)
//   value v | ref id | refs id... | abort
//
// A stop is one of: threw text stack, failed text stack, refused code message stack, aborted stack,
// returned description. With `fresh`, every module is loaded anew.
//
// The natives:
//   exchange(message)               sends, and returns the next message
//   attempt(work, onThrow, row)     work(); onThrow(error, stack); or undefined after abort()
//   abort()                         unwinds to the nearest attempt, past every catch
//   stack(), evaluate(source)
(function driver({ exchange, attempt, abort, stack, evaluate }, sandbox) {
  let instantiate; // Gives a new set of modules.
  let modules;
  let refs = new Map(); // By id, so that one element is always the same object.
  const idOfRef = new WeakMap();
  let stop; // Why the running rule was aborted.
  let mayAsk = false;

  function halt(...why) {
    stop = [...why, stack()];
    abort();
  }

  const isScalar = (value) =>
    typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);

  function describe(value) {
    if (typeof value === "string") return "a text";
    if (typeof value === "function") return "a function";
    if (typeof value === "bigint" || typeof value === "symbol") return `a ${typeof value}`;
    if (typeof value !== "object" || value === null) return String(value);
    if (idOfRef.has(value)) return "an element";
    if (value instanceof Promise) return "a promise";
    if (value instanceof Map) return "a Map";
    if (value instanceof Set) return "a Set";
    return Array.isArray(value) ? "a list" : "an object";
  }

  // `self.hp` would be undefined, and the rule wrong without a word. The engine itself asks any
  // object for symbols, `then` and `toJSON`.
  const refPrototype = new Proxy(Object.freeze({}), {
    get(plain, key) {
      if (typeof key === "symbol" || key in plain || key === "then" || key === "toJSON") return plain[key];
      const name = JSON.stringify(key);
      halt("failed", `a ref has no property ${name}: read a field with element.var(ref, ${name})`);
    },
  });

  function refOf(id) {
    if (!refs.has(id)) {
      refs.set(id, Object.freeze(Object.create(refPrototype)));
      idOfRef.set(refs.get(id), id);
    }
    return refs.get(id);
  }

  function encode(value) {
    if (isScalar(value)) return ["value", value];
    return idOfRef.has(value) ? ["ref", idOfRef.get(value)] : ["other", describe(value)];
  }

  const asker = (operation) => (first, second, third) => {
    if (!mayAsk) {
      halt("failed", `${operation} works only in an action, ledger function or invariant`);
    }
    let message = ["ask", operation, ...encode(first), ...encode(second), ...encode(third)];
    for (;;) {
      message = exchange(message);
      if (message[0] === "value") return message[1];
      if (message[0] === "ref") return refOf(message[1]);
      if (message[0] === "refs") return message.slice(1).map(refOf);
      if (message[0] === "abort") halt("aborted");
      try {
        message = answer(message);
      } catch {
        message = ["threw", "InternalError: too much recursion", ""];
      }
    }
  };

  function refuse(code, message) {
    if (typeof code !== "string" || code === "") {
      const given = code === "" ? '""' : describe(code);
      halt("failed", `refuse takes a code such as "TOO_HEAVY", not ${given}`);
    }
    halt("refused", code, message === undefined ? "" : String(message));
  }

  function onThrow(error, thrownAt) {
    const tell = () =>
      typeof error === "object" && !(error instanceof Error) ? JSON.stringify(error) : error;
    // A script that does not compile has no stack, but the error knows its place.
    const place = () =>
      error instanceof SyntaxError && error.fileName === "rules" && !thrownAt.includes("@rules:")
        ? `@rules:${error.lineNumber}:${error.columnNumber + 1}\n`
        : thrownAt || String(error.stack);
    const quietly = (work) => attempt(work, () => undefined);
    return ["threw", quietly(() => String(tell())) ?? "a value", quietly(place) ?? ""];
  }

  const run = (work, row) => attempt(work, onThrow, row) ?? stop;

  function moduleOf(file) {
    modules ??= { load: instantiate(), loaded: new Map() };
    if (!modules.loaded.has(file)) modules.loaded.set(file, modules.load(file));
    return modules.loaded.get(file);
  }

  function objectOf(message, names, values, count, convert) {
    const object = {};
    for (let i = 0; i < count; ++i) {
      const name = message[names + i];
      const value = convert ? convert(message[values + i]) : message[values + i];
      if (name === "__proto__") Object.defineProperty(object, name, { value, enumerable: true });
      else object[name] = value;
    }
    return object;
  }

  // `objectOf` for many rows: an object literal is several times faster to make.
  const rowReaders = new Map();
  function rowReader(names) {
    const members = names.map((name, i) => {
      const key = JSON.stringify(name);
      return `${name === "__proto__" ? `[${key}]` : key}: row[at + ${i}]`;
    });
    const body = `return {${members}};`;
    if (!rowReaders.has(body)) rowReaders.set(body, new Function("row", "at", body));
    return rowReaders.get(body);
  }

  function construct(message) {
    const [, , file, name, width, rows] = message;
    const kNames = 6;
    const out = ["rows"];
    const fine = [];
    let make;
    let known;
    let row = 0;
    const kManyRows = 32;
    const inputsAt =
      rows < kManyRows
        ? (values, at) => objectOf(values, kNames, at, width)
        : rowReader(message.slice(kNames, kNames + width));
    const makeRow = () => {
      make ??= moduleOf(file)[name];
      const fields = make(inputsAt(message, kNames + width * (row + 1)));
      if (describe(fields) !== "an object") return ["returned", describe(fields)];
      const keys = Object.keys(fields);
      let same = known !== undefined && keys.length === known.length;
      for (let i = 0; same && i < keys.length; ++i) same = keys[i] === known[i];
      out.push(same ? "same" : "fields");
      if (!same) out.push(keys.length, ...keys);
      for (let i = 0; i < keys.length; ++i) {
        const value = fields[keys[i]];
        if (!isScalar(value)) {
          return ["returned", `${describe(value)} for the field ${JSON.stringify(keys[i])}`];
        }
        out.push(value);
      }
      known = keys;
      return fine;
    };
    for (; row < rows; ++row) {
      const length = out.length;
      const result = run(makeRow, row);
      if (result === fine) continue;
      out.length = length;
      out.push(...result);
      // A module that failed half way through loading would not try again.
      if (make === undefined) modules = undefined;
    }
    return out;
  }

  // After `self` come a ledger field's stored value, or an action's inputs and choices: of each,
  // the count, the names and the values.
  function call(message) {
    const [, , file, name, kind, self, first] = message;
    const rule = moduleOf(file)[name];
    mayAsk = true;
    if (kind !== "action") {
      const result = kind === "ledger" ? rule(first, refOf(self)) : rule(refOf(self));
      return isScalar(result) ? ["done", result] : ["returned", describe(result)];
    }
    const kInputs = 7;
    const choices = kInputs + 2 * first + 1;
    const count = message[choices - 1];
    const inputs = objectOf(message, kInputs, kInputs + first, first);
    const chosen = objectOf(message, choices, choices + count, count, refOf);
    const result = rule(refOf(self), inputs, chosen);
    return result instanceof Promise ? ["returned", "a promise"] : ["done"];
  }

  function load([, code, name]) {
    instantiate = evaluate(`(function () {\n${code}\nreturn ${name};})()`);
    return ["done"];
  }

  function listExports(file) {
    const exported = moduleOf(file);
    return ["done", ...Object.keys(exported).filter((key) => typeof exported[key] === "function")];
  }

  function answer(message) {
    const [word, fresh, file] = message;
    if (word === "load" || fresh) {
      modules = undefined;
      refs = new Map();
      // RegExp.$1 and its kin remember the last match, and cannot be removed.
      /^/.exec("");
    }
    const outer = mayAsk;
    mayAsk = false;
    try {
      if (word === "construct") return construct(message);
      if (word === "load") return run(() => load(message));
      return run(() => (word === "call" ? call(message) : listExports(file)));
    } finally {
      mayAsk = outer;
    }
  }

  const group = (name, operations) =>
    Object.fromEntries(operations.map((operation) => [operation, asker(`${name}.${operation}`)]));
  const element = group("element", ["var", "stored", "set", "child"]);
  const list = group("list", ["entries", "add", "remove"]);
  sandbox({ element, list, refuse }, (message) => halt("failed", message));

  return function serve() {
    for (let reply = []; ; ) reply = answer(exchange(reply));
  };
});
