// Opens one drop, compares a linked folder, or runs one export or a share of one. The page sends its own compiled module, and cancels by ending the worker.
import init, { run_export, run_linked, run_opening } from "./retile-site.js";

const BUILD = "@BUILD@";
/** Each report redraws the page, on a core that a worker could use. */
const REPORT_MS = 400;

/** Whether the page's module could be started. One from before an update does not fit this build's scripts.
 * @param {string} build @param {WebAssembly.Module} module @returns {Promise<boolean>} */
async function start(build, module) {
  return build === BUILD && init({ module_or_path: module }).then(() => true, () => false);
}

// A panic in an `async` function of the module rejects no promise of ours.
addEventListener("error", (event) => postMessage({ error: event.message }));

/** @type {Promise<boolean> | undefined} */
let started;

// The first message has the build and the module.
onmessage = async ({ data: { build, module, request } }) => {
  started ??= start(build, module);
  if (!request) return;
  if (!(await started)) {
    // A page of the first release does not know `unavailable`, and shows the error.
    return postMessage({ unavailable: true, error: "Retile has been updated. Reload the page, and export again" });
  }
  try {
    let due = 0;
    const progress = (share) => {
      if (performance.now() < due) return;
      due = performance.now() + REPORT_MS;
      postMessage({ share });
    };
    const answer = request.chosen ? await run_opening(request) : request.folder ? await run_linked(request) : run_export(request, progress);
    postMessage({ answer }, ((answer.share ?? answer).parts ?? []).map(({ bytes }) => bytes.buffer));
  } catch (error) {
    postMessage({ error: String(error) });
  }
};
