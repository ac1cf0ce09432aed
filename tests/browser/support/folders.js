// A folder of the origin's private file system, which stands in for the one that a user would pick.

/** Has the page's folder picker answer with the folder of this name, and returns ways to read and write that. */
export async function pickedFolder(page, name, files = {}) {
  await page.evaluate((name) => {
    window.showDirectoryPicker = async () => (await navigator.storage.getDirectory()).getDirectoryHandle(name, { create: true });
  }, name);
  const write = (path, contents) =>
    page.evaluate(async ([path, bytes]) => {
      const names = path.split("/");
      let folder = await navigator.storage.getDirectory();
      for (const inner of names.slice(0, -1)) folder = await folder.getDirectoryHandle(inner, { create: true });
      const stream = await (await folder.getFileHandle(names.at(-1), { create: true })).createWritable();
      await stream.write(new Uint8Array(bytes));
      await stream.close();
    }, [`${name}/${path}`, [...Buffer.from(contents)]]);
  /** Every file's bytes and time, by its path. */
  const read = async () => {
    const found = await page.evaluate(async (name) => {
      const list = async (folder, prefix) => {
        const files = [];
        for await (const [name, entry] of folder) {
          const file = entry.kind === "file" && (await entry.getFile());
          files.push(...(file ? [[prefix + name, [...new Uint8Array(await file.arrayBuffer())], file.lastModified]] : await list(entry, `${prefix}${name}/`)));
        }
        return files;
      };
      return list(await (await navigator.storage.getDirectory()).getDirectoryHandle(name), "");
    }, name);
    return Object.fromEntries(found.map(([path, bytes, time]) => [path, { bytes: Buffer.from(bytes), time }]));
  };
  const remove = (path) =>
    page.evaluate(async (names) => {
      let folder = await navigator.storage.getDirectory();
      for (const inner of names.slice(0, -1)) folder = await folder.getDirectoryHandle(inner);
      await folder.removeEntry(names.at(-1));
    }, `${name}/${path}`.split("/"));
  for (const [path, contents] of Object.entries(files)) await write(path, contents);
  return { read, write, remove };
}
