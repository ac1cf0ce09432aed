// The browser's ways in and out for files. Nothing is read here: the app first picks from the listing.

import { nextTask } from "./pacing.js";

/** A file in a dropped folder is only an entry, until `filesOf` asks for it.
 * @typedef {{ path: string, source: File | FileSystemFileEntry | FileSystemFileHandle, direct: boolean }} OfferedFile */

/** @param {Iterable<File>} files @returns {Promise<OfferedFile[]>} */
export async function listFiles(files) {
  return [...files].map((file) => ({ path: file.webkitRelativePath || file.name, source: file, direct: !file.webkitRelativePath }));
}

/** The files that are asked for at once. The page stands still while the browser answers them. */
export const BATCH = 16;
const PIECE_BYTES = 1 << 20;
/** A stream that has data at hand never lets the page draw, so reading gives way after so many pieces. */
const PIECES_IN_A_ROW = 4;
/** Chromium collects a waiting reader that nothing else holds, and its read then never ends. @type {Set<object>} */
const readers = new Set();

/** @param {FileSystemEntry} entry @returns {Promise<FileSystemFileEntry[]>} */
async function filesUnder(entry) {
  if (entry.isFile) return [entry];
  const reader = entry.createReader();
  const children = [];
  for (;;) {
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return (await Promise.all(children.map(filesUnder))).flat();
    children.push(...batch);
  }
}

/** @param {FileSystemDirectoryEntry} folder @returns {Promise<OfferedFile[]>} */
async function listFolder(folder) {
  return (await filesUnder(folder)).map((entry) => ({ path: entry.fullPath.slice(1), source: entry, direct: false }));
}

/** Getting a file takes the browser ten times as long as listing it did. @param {OfferedFile[]} offered @returns {Promise<File[]>} */
export async function filesOf(offered) {
  const fileOf = ({ source }) => (source.isFile ? new Promise((resolve, reject) => source.file(resolve, reject)) : (source.getFile?.() ?? source));
  const files = [];
  for (let at = 0; at < offered.length; at += BATCH) files.push(...(await Promise.all(offered.slice(at, at + BATCH).map(fileOf))));
  return files;
}

/** Must be called while the event lasts. The list of a lone folder has its handle, where the browser gives one.
 * @param {DataTransfer} transfer @returns {Promise<OfferedFile[]>} */
export async function listTransfer(transfer) {
  const lists = [...transfer.items].map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? listFolder(entry) : listFiles([item.getAsFile()].filter(Boolean));
  });
  const isFolder = lists.length === 1 && transfer.items[0].webkitGetAsEntry()?.isDirectory;
  const folder = isFolder && isSecureContext ? transfer.items[0].getAsFileSystemHandle?.().catch(() => null) : null;
  return Object.assign((await Promise.all(lists)).flat(), { folder: await folder });
}

/** Reads piece by piece. Where the browser can, all pieces pass through one buffer, since fresh memory is slow.
 * @param {Blob} file @param {(piece: Uint8Array) => void} take */
export async function readFile(file, take) {
  if (file.size < PIECE_BYTES) return take(new Uint8Array(await file.arrayBuffer()));
  const reader = file.stream().getReader(globalThis.ReadableStreamBYOBReader && { mode: "byob" });
  readers.add(reader);
  try {
    let read = await reader.read(new Uint8Array(PIECE_BYTES));
    for (let count = 1; !read.done; count++) {
      take(read.value);
      if (count % PIECES_IN_A_ROW === 0) await nextTask();
      read = await reader.read(new Uint8Array(read.value.buffer));
    }
  } finally {
    readers.delete(reader);
  }
}

/** @param {string} address @returns {Promise<Blob>} */
export async function fetchFile(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`the site answered ${response.status}`);
  return response.blob();
}

/** With no type, a browser may guess one and change the name's ending to match.
 * @param {string} name @param {Uint8Array} bytes */
export function toDownload(name, bytes) {
  return new Blob([bytes], { type: name.endsWith(".png") ? "image/png" : "application/octet-stream" });
}

/** @param {string} name @param {Blob} file From `toDownload`. */
export function download(name, file) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
