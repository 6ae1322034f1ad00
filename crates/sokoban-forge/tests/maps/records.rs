//! The kept maps, against their table in the manual.

use std::fs;
use std::path::Path;

use sokoban_forge::{Level, Map};

use crate::{proven_moves, steps};

#[test]
fn each_record_takes_the_steps_in_the_manual_and_the_solver_agrees() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let manual = fs::read_to_string(root.join("docs/sokoban-forge.md")).unwrap();
    let mut count = 0;
    for entry in fs::read_dir(root.join("fixtures/sokoban-forge/records")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_none_or(|extension| extension != "txt") {
            continue;
        }
        let text = fs::read_to_string(&path).unwrap();
        let map: Map = text.parse().unwrap();
        assert_eq!(map.to_string(), text, "a record is a bare file");

        let link = format!("records/{}.txt)", map.size());
        let row = manual.lines().find(|line| line.starts_with('|') && line.contains(&link));
        let listed = row.expect(&link).split('|').nth(2).unwrap().trim().replace(',', "");
        let listed: u32 = listed.parse().unwrap();
        assert_eq!(steps(&map), Some(listed), "{link}");
        let xsb: Level = map.to_level().to_string().parse().unwrap();
        assert_eq!(proven_moves(&xsb), listed, "{link}");
        count += 1;
    }
    assert_eq!(count, manual.matches("](../fixtures/sokoban-forge/records/").count());
}
