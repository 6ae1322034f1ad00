import { load } from "sokoban-solver";

const board = ["#######", "#     #", "# $#$ #", "#. @ .#", "#######"];
const sokoban = await load();
let moves = "";
for (;;) {
  const search = sokoban.start({ board, moves, optimize: "none" });
  let progress = search.run(8);
  while (!progress.finished) {
    await new Promise((resume) => setTimeout(resume)); // A game draws a frame here.
    progress = search.run(8);
  }
  if (progress.report.status !== "solved") throw new Error(progress.report.error ?? "no hint");
  if (!progress.hint) break;
  moves += progress.hint.moves;
}
console.log(`Won: ${moves}`);
