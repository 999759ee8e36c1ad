// A game with one fixed ship, which also makes a temporary file.
import fs from "node:fs";
import os from "node:os";
import readline from "node:readline";

fs.mkdtempSync(`${os.tmpdir()}/game`);
for await (const cell of readline.createInterface({ input: process.stdin })) {
  console.log(["B2", "B3", "B4"].includes(cell) ? "Hit" : "Miss");
}
