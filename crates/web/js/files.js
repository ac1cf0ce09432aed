// The browser's ways in and out for files. Nothing is read here: the app first picks from the listing.

/** @typedef {{ path: string, file: File, direct: boolean }} OfferedFile */

/** @param {Iterable<File>} files @returns {Promise<OfferedFile[]>} */
export async function listFiles(files) {
  return [...files].map((file) => ({ path: file.webkitRelativePath || file.name, file, direct: !file.webkitRelativePath }));
}

/** @param {FileSystemEntry} entry @returns {Promise<OfferedFile[]>} */
async function listEntry(entry) {
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) => entry.file(resolve, reject));
    return [{ path: entry.fullPath.slice(1), file, direct: false }];
  }
  const reader = entry.createReader();
  const children = [];
  for (;;) {
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return (await Promise.all(children.map(listEntry))).flat();
    children.push(...batch);
  }
}

/** Must be called while the event lasts. @param {DataTransfer} transfer @returns {Promise<OfferedFile[]>} */
export async function listTransfer(transfer) {
  const lists = [...transfer.items].map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? listEntry(entry) : listFiles([item.getAsFile()].filter(Boolean));
  });
  return (await Promise.all(lists)).flat();
}

/** Reads piece by piece, so that copying one overlaps reading the next.
 * @param {Blob} file @param {(piece: Uint8Array) => void} take */
export async function readFile(file, take) {
  if (file.size < 1 << 20) return take(new Uint8Array(await file.arrayBuffer()));
  const reader = file.stream().getReader();
  for (let read = await reader.read(); !read.done; read = await reader.read()) take(read.value);
}

/** @param {string} address @returns {Promise<Blob>} */
export async function fetchFile(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`the site answered ${response.status}`);
  return response.blob();
}

/** @param {Uint8Array} bytes */
export function toBlob(bytes) {
  return new Blob([bytes]);
}

/** @param {string} name @param {Blob} file */
export function download(name, file) {
  // With no type, a browser may guess one and change the name's ending to match.
  const href = URL.createObjectURL(file.slice(0, file.size, name.endsWith(".png") ? "image/png" : "application/octet-stream"));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
