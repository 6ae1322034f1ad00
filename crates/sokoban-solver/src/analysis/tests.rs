use grid_core::{Budget, Limit, Position};

use super::plain_search::{Ending, PlainSearch, origins};
use super::*;
use crate::board::{Layout, SearchDirection};
use crate::cost::Cost;
use crate::level::Tile;
use crate::reference::{brute_force, known, random};

fn level(text: &str) -> Level {
    text.parse().unwrap()
}

fn fewest_pushes(level: &Level) -> Option<u32> {
    let cost = brute_force::optimum(level, Objective::Pushes);
    (cost != Cost::INFINITE).then_some(cost.first)
}

fn walled(level: &Level, cells: &[Position]) -> Level {
    let mut tiles = level.tiles().clone();
    cells.iter().for_each(|&at| tiles[at] = Tile::Wall);
    Level::new(tiles).unwrap()
}

/// Every way to pick `count` of `cells`.
fn subsets(cells: &[Position], count: usize) -> impl Iterator<Item = Vec<Position>> {
    let masks = (0..1u32 << cells.len()).filter(move |mask| mask.count_ones() as usize == count);
    masks
        .map(|mask| (0..cells.len()).filter(|it| mask >> it & 1 != 0).map(|it| cells[it]).collect())
}

/// The level with these boxes and goals alone.
fn reduced(level: &Level, boxes: &[Position], goals: &[Position]) -> Level {
    let mut tiles = level.tiles().map(|&tile| if tile == Tile::Wall { tile } else { Tile::Floor });
    goals.iter().for_each(|&at| tiles[at] = Tile::Goal);
    boxes.iter().for_each(|&at| tiles[at] = tiles[at].with_box());
    tiles[level.player()] = tiles[level.player()].with_player();
    Level::new(tiles).unwrap()
}

#[test]
fn the_plain_search_agrees_with_the_brute_force_in_both_directions() {
    for level in random::levels(1).take(200) {
        let layout = std::sync::Arc::new(Layout::new(&level, &level.inside()));
        let is_solvable = fewest_pushes(&level).is_some();
        for search in SearchDirection::BOTH {
            let mut plain = PlainSearch::new(layout.clone(), search);
            let meter = &Meter::new(Budget::new(), 1);
            let ending = plain.run(origins(&layout, search), usize::MAX, meter).unwrap();
            assert_eq!(ending != Ending::Unsolvable, is_solvable, "{search:?}\n{level}");
        }
    }
}

#[test]
fn all_unused_floor_can_be_walled_and_no_more() {
    for level in random::levels(2).take(60) {
        let (fewest, analysis) = (fewest_pushes(&level), analyze(&level, Budget::new()));
        assert_eq!((analysis.solvable, analysis.limit), (Some(fewest.is_some()), None), "{level}");
        let Some(unused) = analysis.unused_floor else { continue };
        let (lean, inside) = (walled(&level, &unused), level.inside());
        assert_eq!(fewest_pushes(&lean), fewest, "{level}");
        for (at, _) in lean.tiles().iter().filter(|&(at, &tile)| inside[at] && tile == Tile::Floor)
        {
            assert_ne!(fewest_pushes(&walled(&lean, &[at])), fewest, "{at}\n{level}");
        }
    }
}

#[test]
fn all_idle_boxes_can_stay_and_no_more() {
    let mut found = 0;
    for level in random::levels(3).take(60) {
        let Some(idle) = analyze(&level, Budget::new()).idle_boxes else { continue };
        let lean = walled(&level, &idle);
        assert!(fewest_pushes(&lean).is_some(), "{level}");
        for at in lean.boxes().filter(|&at| lean.tiles()[at].is_goal()) {
            assert_eq!(fewest_pushes(&walled(&lean, &[at])), None, "{at}\n{level}");
        }
        found += idle.len();
    }
    assert!(found > 0);
}

/// Every position that play can reach.
fn reachable(level: &Level) -> Vec<Level> {
    let (mut seen, mut open) = (rustc_hash::FxHashSet::default(), vec![level.clone()]);
    while let Some(position) = open.pop() {
        for way in grid_core::Direction::ALL.into_iter().filter(|_| !seen.contains(&position)) {
            open.extend(crate::Opening::new(&position, [way]).map(|it| it.position().clone()));
        }
        seen.insert(position);
    }
    seen.into_iter().collect()
}

#[test]
fn every_cause_is_true_by_the_plain_rules_with_only_the_cells_that_it_names() {
    let mut reasons = std::collections::BTreeSet::new();
    let drawn = [
        "7#|#5-#|#-$-$.#|#-$-$.#|#@3-.#|2#-4#|2#-.3#|7#",
        "8#|#*2-@2-#|#.$*3-#|#6-#|8#",
        "6#|#*.$.#|#3*$#|#@#2-#|6#",
        "8#|#@$-#.-#|8#",
        "8#|#@.#-$-#|8#",
    ];
    let scrambled = random::levels(7).take(1500).enumerate().map(|(number, level)| {
        let inside = level.inside();
        let floor: Vec<_> =
            level.size().positions().filter(|&at| inside[at] && at != level.player()).collect();
        let run = |start: usize| {
            Vec::from_iter(floor.iter().copied().cycle().skip(start).take(floor.len().min(4)))
        };
        reduced(&level, &run(number), &run(number + number % 3))
    });
    for level in random::levels(4).take(1500).chain(scrambled).chain(drawn.map(level)) {
        let outcome = crate::solve(&level, Objective::Any, Budget::new(), |_| {});
        let Verdict::Unsolvable(verdict) = outcome.verdict else { continue };
        let Cause { reason, cells, .. } = Cause::find(&level, verdict, Budget::new());
        let (boxes, goals): (Vec<_>, Vec<_>) = (level.boxes().collect(), level.goals().collect());
        let is_lost =
            |boxes: &[_], goals: &[_]| fewest_pushes(&reduced(&level, boxes, goals)).is_none();
        let (on_goals, at_fault): (Vec<_>, Vec<_>) =
            cells.iter().partition(|&&at| level.tiles()[at] == Tile::BoxOnGoal);
        let stay = |boxes: &[Position]| {
            let never_move = |now: &Level| boxes.iter().all(|&at| now.tiles()[at].has_box());
            boxes.is_empty() || reachable(&reduced(&level, boxes, boxes)).iter().all(never_move)
        };
        let is_true = match reason {
            Reason::TooFewGoals | Reason::Deadlock if cells.is_empty() => is_lost(&boxes, &goals),
            Reason::TooFewGoals | Reason::Deadlock => {
                subsets(&goals, cells.len()).all(|it| is_lost(&cells, &it))
            }
            Reason::TooFewBoxes | Reason::Unfillable => {
                subsets(&boxes, cells.len()).all(|it| is_lost(&it, &cells))
            }
            Reason::Frozen => !at_fault.is_empty() && stay(&cells),
            Reason::BoxOutside | Reason::GoalOutside => {
                let is_open = |at| level.tiles()[at] != Tile::Wall && !on_goals.contains(&at);
                stay(&on_goals)
                    && !grid_core::flood(level.size(), level.player(), is_open)[at_fault[0]]
            }
            Reason::Exhausted => is_lost(&boxes, &goals),
        };
        assert!(is_true, "{reason:?} {cells:?}\n{level}");
        if let crate::Unsolvable::ReachesNoGoal(at) = verdict {
            assert!(goals.iter().all(|&goal| is_lost(&[at], &[goal])), "{level}");
        }
        reasons.insert(reason.word());
    }
    assert_eq!(reasons.len(), 8, "{reasons:?}");
}

#[test]
fn length_alone_is_no_difficulty() {
    let (wall, floor) = ("#".repeat(200), " ".repeat(195));
    let corridor = level(&format!("{wall}\n#@${floor}.#\n{wall}"));
    assert_eq!(difficulty(&corridor, Budget::new()), Some(0));
}

/// Seeds of forged sets depend on these numbers, so they never change. On three of the levels a
/// search gives up.
#[test]
fn difficulties_stay_as_released() {
    let released = [
        55, 15, 37, 47, 47, 61, 77, 37, 75, 79, 107, 126, 85, 54, 103, 19, 74, 59, 64, 57, 66, 40,
        123, 71, 54, 80,
    ];
    let measured = known::own().into_iter().map(|(level, _)| difficulty(&level, Budget::new()));
    assert_eq!(Vec::from_iter(measured), released.map(Some));
}

#[test]
fn levels_with_one_id_have_one_difficulty() {
    for level in random::levels(5).take(30) {
        let all =
            [0, 1, 2, 3, 4, 5, 6, 7].map(|way| difficulty(&level.oriented(way), Budget::new()));
        assert_eq!(all, [all[0]; 8], "{level}");
    }
}

#[test]
fn a_limit_is_named_and_what_is_said_still_holds() {
    let level = random::levels(6).find(|it| difficulty(it, Budget::new()) > Some(50)).unwrap();
    let whole = analyze(&level, Budget::new());
    for nodes in [0, whole.nodes / 4, whole.nodes / 2, whole.nodes * 9 / 10] {
        let part = analyze(&level, Budget::new().with_nodes(nodes));
        assert_eq!(part.limit, Some(Limit::Nodes));
        assert!(part.difficulty.is_none() || part.difficulty == whole.difficulty);
        if let Some(unused) = part.unused_floor {
            assert_eq!(fewest_pushes(&walled(&level, &unused)), fewest_pushes(&level));
        }
    }
}
