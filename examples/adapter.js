// The line protocol in JavaScript. This engine knows one verb so far: attackers.
const readline = require("node:readline");

function attackers(square, color, placement) {
  const rows = placement.replace(/\d/g, (n) => ".".repeat(n)).split("/").reverse();
  const [file, rank] = [square.charCodeAt(0) - 97, square[1] - 1];
  const found = [];
  rows.forEach((row, y) => [...row].forEach((piece, x) => {
    const [dx, dy] = [file - x, rank - y];
    const distance = Math.max(Math.abs(dx), Math.abs(dy));
    const [straight, diagonal] = [dx * dy === 0, Math.abs(dx) === Math.abs(dy)];
    const open = (n = 1) =>
      n >= distance || (rows[y + n * Math.sign(dy)][x + n * Math.sign(dx)] === "." && open(n + 1));
    const slides = { b: diagonal, r: straight, q: diagonal || straight }[piece.toLowerCase()];
    const steps = {
      p: diagonal && dy === (color === "w" ? 1 : -1),
      n: Math.abs(dx * dy) === 2,
      k: distance === 1,
    }[piece.toLowerCase()];
    const owned = (piece === piece.toUpperCase()) === (color === "w");
    if (owned && distance > 0 && (steps || (slides && open()))) found.push("abcdefgh"[x] + (y + 1));
  }));
  return found;
}

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const [verb, ...words] = line.trim().split(/\s+/);
  console.log(verb === "attackers" ? ["ok", ...attackers(...words)].join(" ") : "unsupported");
});
