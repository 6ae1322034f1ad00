//! The bitboards and the move generators against plain loops over cells.

use std::collections::BTreeSet;

use grid_core::{Position, Words};

use super::*;
use crate::heuristic::Features;
use crate::level::Level;
use crate::reference::plain::{self, Large, Small};
use crate::reference::{known, random};

fn check_single_moves<W: Words>(problem: &Problem<W>, State { boxes, player }: &State<W>) {
    let (board, mut moves) = (&problem.board, Vec::new());
    problem.list_moves(boxes, &board.region(*player, boxes), &(&board.floor - boxes), &mut moves);
    let found =
        moves.iter().map(|step| MacroMove { from: step.from, to: step.to, player: step.after });
    let all = plain::steps(problem, &(boxes.iter().collect(), *player)).into_iter();
    let expected = all.map(|(step, _)| step).filter(|step| problem.live.contains(step.to));
    assert_eq!(found.collect::<BTreeSet<_>>(), expected.collect());
    for step in moves {
        let moved = boxes.moved(step.from, step.to);
        let region = board.region_after(&board.region(*player, boxes), step, &moved);
        assert!(region == board.region(step.after, &moved));
    }
}

fn check_macro_moves<W: Words>(
    problem: &Problem<W>,
    State { boxes, player }: &State<W>,
    level: &Level,
) {
    let (board, layout) = (&problem.board, &problem.board.layout);
    let (region, no_hotspots) = (board.region(*player, boxes), vec![0; layout.table_len()]);
    let (now, mut generator) =
        (Features::of_floor(board, boxes, &region), MacroMoves::new(layout.clone()));
    generator.place(boxes.view());
    for from in boxes.iter() {
        let (mut expected, mut open) =
            (BTreeSet::new(), vec![(from, (boxes.iter().collect(), *player))]);
        while let Some((at, state)) = open.pop() {
            if expected.insert((at, state.1)) {
                let own =
                    plain::steps(problem, &state).into_iter().filter(|(step, _)| step.from == at);
                open.extend(own.map(|(step, after)| (step.to, after)));
            }
        }
        let sides = SideSet::of(layout, from, &region);
        let landings = generator.landings(problem.search, from, sides, board.floor.view());
        let mut found = vec![(from, *player)];
        for landing in &landings[1..] {
            let boxes = boxes.moved(from, landing.to);
            let region = board.region(landing.player, &boxes);
            found.push((landing.to, region.first().unwrap()));
            let foretold = Features {
                reach: region.len() as i32,
                ..now.after(&landings[0], landing, &no_hotspots)
            };
            assert_eq!(foretold, Features::of_floor(board, &boxes, &region), "{level}");
        }
        found.sort();
        assert_eq!(found, Vec::from_iter(expected), "{level}");
    }
}

struct CheckMoves<'a>(&'a Level);

impl WithBoard for CheckMoves<'_> {
    type Output = ();

    fn call<W: Words>(self, board: Board<W>) {
        let forward = Problem::forward(board);
        for problem in [forward.backward(), forward] {
            for root in &problem.roots() {
                check_single_moves(&problem, root);
                check_macro_moves(&problem, root, self.0);
            }
        }
    }
}

#[test]
fn moves_and_their_features_agree_with_single_steps() {
    for (number, level) in random::levels(11).take(500).enumerate() {
        CheckMoves(&level).call(Board::<Small>::new(plain::layout(&level)));
        if let Some(level) = plain::enlarged(&level).filter(|_| number % 10 == 0) {
            CheckMoves(&level).call(Board::<Large>::new(plain::layout(&level)));
        }
    }
    for (level, _) in known::own().iter().step_by(3) {
        with_board(plain::layout(level), CheckMoves(level));
    }
}

#[test]
fn our_own_levels_need_every_storage() {
    let storage = |layout: &Layout| {
        layout.tiles.is_none().then(|| [2, 5, 10].partition_point(|&w| w < layout.words))
    };
    let used: BTreeSet<_> =
        known::own().iter().map(|(level, _)| storage(&plain::layout(level))).collect();
    assert_eq!(Vec::from_iter(used), [None, Some(0), Some(1), Some(2)]);
}

#[test]
fn dead_ends_and_frozen_boxes_are_not_floor() {
    let level: Level = "##########\n#@$ .#####\n#        #\n#*  ######\n#####".parse().unwrap();
    let floor = playable_floor(&level).unwrap();
    assert!(
        floor[Position::new(2, 4)] && !floor[Position::new(2, 5)] && !floor[Position::new(3, 1)]
    );
}
