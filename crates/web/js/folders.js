// Folders that stay linked, where the browser has handles for them. A path starts with its folder's name.

import { BATCH } from "./files.js";

/** @typedef {{ path: string, version: string | null, backup: string | null, is_removal: boolean }} Change */

export const canLink = () => "showDirectoryPicker" in globalThis;

/** @param {"read" | "readwrite"} mode @returns {Promise<FileSystemDirectoryHandle | null>} `null` if the user cancels. */
export async function pickFolder(mode) {
  try {
    return await globalThis.showDirectoryPicker({ mode });
  } catch (error) {
    if (error.name === "AbortError") return null;
    throw error;
  }
}

/** @param {FileSystemDirectoryHandle} folder */
export const nameOf = (folder) => folder.name.replace(/[/\\]/g, "") || "Folder";

/** Asks the user if need be, which takes a key press or a click just before.
 * @param {FileSystemDirectoryHandle} folder @param {"read" | "readwrite"} mode */
export async function allow(folder, mode) {
  return (await folder.queryPermission({ mode })) === "granted" || (await folder.requestPermission({ mode })) === "granted";
}

/** Hidden folders, such as those of Git and Godot, are passed over.
 * @param {FileSystemDirectoryHandle} folder @returns {Promise<import("./files.js").OfferedFile[]>} */
async function filesUnder(folder, path) {
  const lists = [];
  for await (const [name, source] of folder) {
    if (source.kind === "file") lists.push([{ path: `${path}/${name}`, source, direct: false }]);
    else if (!name.startsWith(".")) lists.push(await filesUnder(source, `${path}/${name}`));
  }
  return lists.flat();
}

/** @param {FileSystemDirectoryHandle} folder */
export async function listHandle(folder) {
  return Object.assign(await filesUnder(folder, nameOf(folder)), { folder });
}

/** @param {FileSystemDirectoryHandle} folder @returns {Promise<string[]>} */
export async function pathsIn(folder) {
  return (await listHandle(folder)).map(({ path }) => path);
}

/** @param {FileSystemDirectoryHandle} folder @param {string} path @returns {Promise<[FileSystemDirectoryHandle, string]>} */
async function locate(folder, path, create = false) {
  const names = path.split("/").slice(1);
  const name = names.pop();
  for (const inner of names) folder = await folder.getDirectoryHandle(inner, { create });
  return [folder, name];
}

/** Finding a handle takes a call for each name in its path. @type {WeakMap<object, Map<string, FileSystemFileHandle>>} */
const handles = new WeakMap();

/** @param {FileSystemDirectoryHandle} folder @param {string} path @returns {Promise<File | null>} */
export async function fileAt(folder, path) {
  const known = handles.get(folder) ?? handles.set(folder, new Map()).get(folder);
  try {
    if (!known.has(path)) known.set(path, await locate(folder, path).then(([parent, name]) => parent.getFileHandle(name)));
    return await known.get(path).getFile();
  } catch (error) {
    if (error.name === "NotFoundError") return null;
    throw error;
  }
}

/** @param {File | null} file */
export const versionOf = (file) => file && `${file.lastModified} ${file.size}`;

/** @param {FileSystemDirectoryHandle} folder @param {string[]} paths
 * @returns {Promise<string[] | null>} An empty text for an absent file; `null` while the folder may not be read. */
export async function versionsOf(folder, paths) {
  if ((await folder.queryPermission({ mode: "read" })) !== "granted") return null;
  const version = async (path) => versionOf(await fileAt(folder, path).catch(() => null)) ?? "";
  const versions = [];
  for (let at = 0; at < paths.length; at += BATCH) versions.push(...(await Promise.all(paths.slice(at, at + BATCH).map(version))));
  return versions;
}

/** The browser writes aside, and replaces the file only when the stream is closed.
 * @param {FileSystemDirectoryHandle} folder @param {string} path @param {Blob | Uint8Array} contents @param {boolean} isNew */
async function put(folder, path, contents, isNew) {
  const [parent, name] = await locate(folder, path, true);
  const handle = await parent.getFileHandle(name, { create: true });
  let stream;
  try {
    stream = await handle.createWritable();
    await stream.write(contents);
    await stream.close();
  } catch (error) {
    await stream?.abort().catch(() => {});
    if (isNew) await parent.removeEntry(name).catch(() => {});
    throw error;
  }
  return versionOf(await handle.getFile());
}

/** @param {FileSystemDirectoryHandle} folder @param {Change} change @param {Uint8Array} bytes
 * @returns {Promise<string>} The file's new version. */
export async function changeFile(folder, { path, version, backup, is_removal: isRemoval }, bytes) {
  const old = await fileAt(folder, path);
  if (versionOf(old) !== version) throw new Error("it changed in the folder just now; save again");
  if (backup && !(await fileAt(folder, backup))) await put(folder, backup, old, true);
  if (!isRemoval) return put(folder, path, bytes, !old);
  const [parent, name] = await locate(folder, path);
  await parent.removeEntry(name);
  return "";
}

/** The local time, as a name for a folder. */
export function timeName() {
  const now = new Date();
  return new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 19).replace("T", " ").replaceAll(":", ".");
}
