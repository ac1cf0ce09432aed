import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

export function onPath(...names) {
  const found = names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name))).find(existsSync);
  if (!found) throw new Error(`${names[0]} is not on the PATH`);
  return found;
}

export const CHROMIUM = { executablePath: onPath("chromium", "chromium-browser"), args: ["--enable-unsafe-swiftshader"] };
