// node rehearse.mjs PYODIDE WORK: see publish/rehearsal.py.
import { pathToFileURL } from "node:url";

const [folder, work] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${folder}/pyodide.mjs`));
const python = await loadPyodide();
python.mountNodeFS("/rehearsal", work);
try {
  python.runPython(`
import glob, sys
sys.dont_write_bytecode = True
sys.path += ["/rehearsal/packages", *sorted(glob.glob("/rehearsal/*wheels/*"))]
from rmwidgets.publish.inside.packing import main
main()`);
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
process.exit(0); // work that a page left waiting must not run on
