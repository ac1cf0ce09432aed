// Runs one export. The page sends its own compiled module, and cancels by ending the worker.
import init, { run_export } from "./retile-web.js";

onmessage = async ({ data: { module, parts, request } }) => {
  try {
    await init({ module_or_path: module });
    let shown = 0;
    const [report, bytes] = run_export(parts, request, (share) => {
      if (share - shown >= 0.01) postMessage({ share: (shown = share) });
    });
    postMessage({ report, file: new Blob([bytes]) });
  } catch (error) {
    postMessage({ error: String(error) });
  }
};
