// Finds the program. Windows would look for a bare name in the current folder first, and a relative
// path would lead into whatever workspace is open, so only absolute paths are ever run.
import * as fs from "node:fs";
import * as path from "node:path";

export function candidates(setting: string, searchPath: string, platform: string): string[] {
  const isWindows = platform === "win32";
  const paths = isWindows ? path.win32 : path.posix;
  const file = isWindows && !/\.exe$/i.test(setting) ? `${setting}.exe` : setting;
  if (paths.isAbsolute(file)) return [file];
  if (paths.basename(file) !== file) return [];
  return searchPath
    .split(paths.delimiter)
    .map((folder) => (isWindows ? folder.replaceAll('"', "") : folder))
    .filter((folder) => paths.isAbsolute(folder))
    .map((folder) => paths.join(folder, file));
}

function isProgram(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}

// The package for a platform holds the program. Unpacking it may lose the permission to run it.
export function packagedProgram(extension: string): string | undefined {
  const file = path.join(extension, "bin", process.platform === "win32" ? "dflint.exe" : "dflint");
  try {
    if (!isProgram(file)) fs.chmodSync(file, 0o755);
    return file;
  } catch {
    // It is not there, or the folder is read-only.
    return undefined;
  }
}

export function findProgram(setting: string): string | undefined {
  return candidates(setting, process.env["PATH"] ?? "", process.platform).find(isProgram);
}
