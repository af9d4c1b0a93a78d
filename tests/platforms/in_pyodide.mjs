// node in_pyodide.mjs RUNTIME CHECKOUT OUTPUT: write the verdicts, as Pyodide reaches them, to OUTPUT.
import { readdirSync, writeFileSync } from "node:fs";

const [runtime, checkout, output] = process.argv.slice(2);
const { loadPyodide } = await import(`${runtime}/pyodide.mjs`);
const pyodide = await loadPyodide();
await pyodide.loadPackage(`${runtime}/${readdirSync(runtime).find((name) => name.startsWith("numpy-"))}`);
pyodide.mountNodeFS("/checkout", checkout);
const json = pyodide.runPython(`
import json, sys
assert sys.platform == "emscripten"
sys.dont_write_bytecode = True
sys.path += ["/checkout", "/checkout/tests", "/checkout/tests/platforms"]
from verdicts import verdicts
json.dumps(verdicts())
`);
writeFileSync(output, json);
