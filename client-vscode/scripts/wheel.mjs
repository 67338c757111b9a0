// Builds the server's wheel into dist/wheel, from where the extension installs it.

import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { fileURLToPath } from "node:url";

const repository = fileURLToPath(new URL("../..", import.meta.url));
const folder = fileURLToPath(new URL("../dist/wheel", import.meta.url));
const python = process.env.PYTHON ?? (process.platform === "win32" ? "python" : "python3");

rmSync(folder, { recursive: true, force: true });
const pip = ["-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", folder, repository];
if (spawnSync(python, pip, { stdio: "inherit" }).status !== 0) {
  console.error(`${python} could not build the server's wheel. Set PYTHON to a Python 3.11 or later that has pip.`);
  process.exit(1);
}
