//! The answer to Codeforces gym 104518 D, "Skywars": the fewest blocks that join three players.

#[allow(dead_code, reason = "the rest serves the library")]
#[path = "../src/three/mod.rs"]
mod three;

use std::io;

fn main() -> io::Result<()> {
    let text = io::read_to_string(io::stdin())?;
    let mut rows = text.split_ascii_whitespace().filter(|word| word.parse::<usize>().is_err());
    let first = rows.next().expect("a map");
    let mut terrain = three::Terrain::new(first.len());
    let mut players = Vec::new();
    for row in [first].into_iter().chain(rows) {
        terrain.push_row(row.as_bytes(), |cell, _| players.push(cell));
    }
    let players = players.try_into().expect("three players");
    println!("{}", three::fewest_blocks(&terrain, players, &|| false).expect("no limit"));
    Ok(())
}
