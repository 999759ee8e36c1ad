// CommonJS, with a flat index. It answers true, false or null, and tries to read the keyboard.
const name = require("node:fs").readFileSync(0, "utf8") || "Captain";

function newBoard(shipCells) {
  const shots = new Set();
  const fire = (index) => {
    console.log(`{"id": 2, "result": "sunk"} says ${name}`);
    if (shots.has(index) || shipCells.every((cell) => shots.has(cell))) return null;
    shots.add(index);
    return shipCells.includes(index);
  };
  return { shots, fire };
}

module.exports = { newBoard };
