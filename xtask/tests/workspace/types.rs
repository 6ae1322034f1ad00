//! The fronts' types against the programs' schemas.

use xtask::workspace::Programs;

#[test]
fn the_generated_types_are_current() {
    for (path, text) in xtask::types::generate(&Programs::for_tests().unwrap()).unwrap() {
        let stored = std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
        assert!(stored == text, "{} is out of date: run `cargo xtask types`", path.display());
    }
}
