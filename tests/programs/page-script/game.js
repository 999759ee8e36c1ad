// A page's script: it exports nothing, keeps its state in globals, and prints its answers.
/* exported addShip, shoot */
const afloat = [];

function addShip(cells) {
  afloat.push(...cells.map(String));
}

function shoot(row, col) {
  console.log(afloat.includes(`${row},${col}`) ? "hit" : "miss");
}
