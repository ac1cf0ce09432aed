// Runs one export, or a share of one. The page sends its own compiled module, and cancels by ending the worker.
import init, { run_export } from "./retile-web.js";

const BUILD = "@BUILD@";

/** Whether the page's module could be started. One from before an update does not fit this build's scripts.
 * @param {string} build @param {WebAssembly.Module} module @returns {Promise<boolean>} */
async function start(build, module) {
  return build === BUILD && init({ module_or_path: module }).then(() => true, () => false);
}

onmessage = async ({ data: { build, module, request } }) => {
  if (!(await start(build, module))) {
    // The first release's page can only show the error; later ones export by themselves.
    return postMessage({ unavailable: true, error: "Retile has been updated. Reload the page, and export again" });
  }
  try {
    let shown = 0;
    const answer = run_export(request, (share) => {
      if (share - shown >= 0.01) postMessage({ share: (shown = share) });
    });
    postMessage({ answer }, (answer.share?.parts ?? []).map(({ bytes }) => bytes.buffer));
  } catch (error) {
    postMessage({ error: String(error) });
  }
};
