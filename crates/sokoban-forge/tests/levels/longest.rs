//! The longest levels, beside the proven maxima and the public records.

use sokoban_forge::Budget;
use sokoban_forge::levels::SetFormat;
use sokoban_forge::longest::{LongLevel, Longest};
use sokoban_solver::{Collection, Objective, Verdict, solve};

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

/// The Max Moves Archive's, for 2 to 8 boxes on 20 to 32 cells.
const RECORDS: [[u32; 13]; 7] = [
    [97, 111, 113, 124, 127, 139, 142, 152, 156, 166, 169, 180, 183],
    [146, 164, 165, 222, 223, 248, 248, 274, 274, 300, 300, 326, 326],
    [143, 174, 195, 212, 241, 257, 344, 344, 384, 384, 425, 425, 466],
    [136, 180, 183, 218, 263, 353, 354, 381, 420, 421, 466, 467, 512],
    [105, 136, 180, 183, 289, 290, 353, 381, 382, 420, 421, 466, 467],
    [96, 105, 136, 180, 206, 289, 290, 353, 381, 396, 509, 510, 511],
    [73, 96, 105, 136, 180, 206, 305, 306, 353, 381, 396, 509, 510],
];

#[test]
fn the_solver_proves_the_kept_levels_and_ten_pass_the_records() {
    let kept = include_str!("../../../../fixtures/sokoban-forge/longest/records.sok");
    let mut passes = 0;
    for puzzle in kept.parse::<Collection>().unwrap().puzzles {
        let long = LongLevel::read(&puzzle, SetFormat::Sok, Budget::new()).unwrap();
        let verdict = solve(&long.level, Objective::Moves, Budget::new(), |_| {}).verdict;
        let Verdict::Solved { solution, optimal: true } = verdict else { panic!("{}", long.level) };
        assert_eq!(solution.metrics().moves, long.moves(), "{}", long.level);
        let record = RECORDS[long.level.boxes().count() - 2][long.floor() - 20];
        passes += usize::from(long.moves() > record);
    }
    assert!(passes >= 10, "{passes}");
}
