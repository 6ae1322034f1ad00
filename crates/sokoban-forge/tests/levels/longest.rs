//! The longest levels, beside the proven maxima and the public records.

use sokoban_forge::Budget;
use sokoban_forge::longest::Longest;

fn moves(search: &Longest) -> Vec<u32> {
    search.levels().map(|long| long.moves()).collect()
}

#[test]
fn one_box_reaches_the_proven_maxima_on_any_number_of_threads() {
    for threads in [1, 3] {
        let mut search = Longest::new(1..=1, 3..=13).unwrap();
        search.run(Budget::new().with_nodes(22).with_threads(threads));
        // Erich Friedman, Math Magic, March 2000.
        assert_eq!(moves(&search), [1, 2, 3, 5, 9, 11, 15, 18, 21, 25, 28]);
    }
}
