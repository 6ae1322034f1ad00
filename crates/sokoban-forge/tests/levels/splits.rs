//! What a data set needs: parts that cannot overlap, and bands of moves.

use std::collections::HashSet;

use sokoban_forge::levels::{Ending, Forged, Recipe, Split, Style};
use sokoban_forge::{Budget, Level};

use super::{forge, recipe};

fn ids(set: &[Forged]) -> HashSet<String> {
    set.iter().map(|forged| forged.level.id().to_string()).collect()
}

fn tiny(seed: u64) -> Recipe {
    recipe(6, 6, 1, 0..=99).with_tries(5).with_seed(seed)
}

#[test]
fn splits_share_no_level_where_seeds_alone_do() {
    let set = |recipe: Recipe, count| ids(&forge(&recipe, count, Budget::new()).0);
    assert!(!set(tiny(0), 200).is_disjoint(&set(tiny(1), 20)));
    let train = set(tiny(0).with_split(Split::Train), 200);
    let test = set(tiny(1).with_split(Split::Test), 20);
    assert_eq!((train.len(), test.len(), train.intersection(&test).count()), (200, 20, 0));
}

#[test]
fn the_splits_of_a_seed_part_its_whole_set() {
    let whole = forge(&tiny(0), 150, Budget::new()).0;
    for split in [Split::Train, Split::Validation, Split::Test] {
        let part = whole.iter().filter(|forged| Split::of(forged.level.id()) == split);
        let part: Vec<_> = part.cloned().collect();
        assert!(part.len() > 5);
        assert_eq!(forge(&tiny(0).with_split(split), part.len(), Budget::new()).0, part);
    }
}

#[test]
fn a_level_is_in_the_same_split_in_every_release() {
    let corridor = |gap: usize| {
        let wall = "#".repeat(gap + 5);
        format!("{wall}\n#@${}.#\n{wall}", " ".repeat(gap)).parse::<Level>().unwrap()
    };
    let gaps = |split| (0..20).filter(|&gap| Split::of(corridor(gap).id()) == split).collect();
    let [validation, test]: [Vec<_>; 2] = [Split::Validation, Split::Test].map(gaps);
    assert_eq!((validation, test), (vec![0, 2, 10, 13, 17, 18], vec![]));
}

#[test]
fn excluded_levels_are_passed_over_however_many_come_in_a_row() {
    let recipe = recipe(7, 7, 2, 0..=99).with_tries(3);
    let whole = forge(&recipe, 310, Budget::new()).0;
    let rest = recipe.without(ids(&whole[..300])).unwrap();
    assert_eq!(forge(&rest, 10, Budget::new()).0, whole[300..]);
}

#[test]
fn every_style_keeps_to_a_band_of_moves() {
    for &style in Style::ALL {
        // Two boxes that mirror each other seldom take 50 moves.
        let boxes = if style == Style::Symmetric { 3 } else { 2 };
        for band in [20..=35, 50..=80] {
            let recipe = Recipe::of(style).with_boxes(boxes..=boxes).unwrap().with_tries(40);
            let (set, ending) = forge(&recipe.with_moves(band.clone()).unwrap(), 3, Budget::new());
            assert_eq!(ending, Ending::Enough, "{style} in {band:?}");
            assert!(set.iter().all(|forged| band.contains(&forged.solution.metrics().moves)));
        }
    }
}
