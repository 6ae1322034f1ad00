use grid_core::Direction::{Down, Left, Right, Up};
use grid_core::{Budget, ByDirection};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::*;
use crate::label::{Distance, Measure, Oracle, label};
use crate::level::Level;
use crate::reference::random;

const ROOM: &str = "7#|#@4-#|#-$-.-#|#5-#|7#";

fn named(name: &str) -> Legend {
    Legend::named(name).unwrap()
}

fn score(level: &str, actions: &str, rules: Rules) -> Score {
    let (level, actions) = (level.parse().unwrap(), read_actions(actions).unwrap());
    let mut oracle = Oracle::new(Measure::Moves);
    replay([(&level, &actions[..])], rules, Some(&mut oracle), Budget::new()).remove(0)
}

#[test]
fn actions_are_read_as_agents_write_them() {
    let wanted = Ok([Down, Right, Right].map(Action::Step).to_vec());
    for text in ["DRR", "d2r\n", "['D', 'R', 'R']", "Down || Right || Right", "move down,RIGHT r"] {
        assert_eq!(read_actions(text), wanted, "{text}");
    }
    for (name, text) in [
        ("jumanji", "211\n"),
        ("envpool", "[1, 3, 3]"),
        ("ragen", "2 4 4"),
        ("textarena", "[s] [d] [right]"),
        ("lmgame", "push down || right || push right"),
        ("reasoning-gym", "D, R and lastly R"),
    ] {
        assert_eq!(named(name).read_actions(text), wanted, "{text}");
    }
    let gym = named("gym-sokoban");
    assert_eq!(gym.read_actions("0 5"), gym.read_actions("None, move up"));
    assert_eq!(gym.read_actions("05"), Ok(vec![Action::Wait, Action::Walk(Up)]));
    assert_eq!(read_actions("211"), Err(EnvError::Unnamed));
    for text in ["go up", "9", "-1", "1. up"] {
        assert!(gym.read_actions(text).is_err(), "{text}");
    }
}

#[test]
fn boards_come_back_from_every_legend() {
    for legend in Legend::NAMES.map(named) {
        let levels = random::levels(5).take(200).flat_map(|level| legend.fit(&[level])).flatten();
        let four_boxes = legend.fit(&["7#|#+$2-.#|#*2$-.#|7#".parse().unwrap()]);
        for level in levels.chain(four_boxes.unwrap()) {
            let again = match legend.planes() {
                0 => legend.read_text(&legend.text(&level)),
                _ => legend.read_numbers(&legend.numbers(&level), level.size()),
            };
            assert_eq!(again.unwrap().id(), level.id(), "{}\n{level}", legend.name());
        }
    }
}

#[test]
fn jumanji_plays_only_four_boxes_on_ten_by_ten() {
    let refusal = named("jumanji").fit(&[ROOM.parse().unwrap()]).unwrap_err();
    assert_eq!(refusal.to_string(), "jumanji plays only 4 boxes within 10x10, not 1 on 7x5");
    assert!(named("jumanji").fit(&["11#|#@4$4.#|11#".parse().unwrap()]).is_err());
}

#[test]
fn a_legend_of_ones_own_must_be_unambiguous() {
    let new = |tiles: [&str; 7], numbers| {
        let (tiles, separator) = (tiles.map(String::from), "|".into());
        let symbols = Symbols::Text { tiles, also: Vec::new(), separator };
        Legend::with_numbers(symbols, ByDirection(numbers))
    };
    let legend = new(["W", " ", "G", "BG", "B", "P", "PG"], [3, 1, 4, 2]).unwrap();
    assert_eq!(legend.read_text("PG|B| |BG"), Ok("6#|#+$-*#|6#".parse().unwrap()));
    assert_eq!(legend.read_actions("03"), Ok(vec![Action::Wait, Action::Step(Left)]));
    assert!(new(["W", " ", "G", "B", "B", "P", "P"], [0, 1, 2, 3]).is_err());
    assert!(new(["W", "", "G", "*", "B", "P", "P"], [0, 1, 2, 3]).is_err());
    assert!(new(["W", " ", "G", "*", "B", "P", "P"], [0, 1, 1, 3]).is_err());
}

#[test]
fn a_bump_is_a_wasted_step_and_a_win_ends_the_episode() {
    let won = score(ROOM, "UDRRR", Rules::default());
    assert_eq!((won.success, won.wasted(), won.optimum()), (true, 1, Some(3)));
    assert_eq!((won.regret(), won.fatal()), (Some(1), None));
    let rewards: Vec<_> = won.transitions.iter().map(|transition| transition.reward).collect();
    assert_eq!(rewards, [-0.1, -0.1, -0.1, 10.9]);
    let distances: Vec<_> = won.labels.iter().map(|label| label.distance()).collect();
    assert_eq!(distances, [3, 3, 2, 1, 0].map(Distance::Exact));

    let lost = score(ROOM, "UDRRR", named("reasoning-gym").rules());
    assert_eq!((lost.success, lost.regret(), lost.fatal()), (false, None, Some(4)));
    assert_eq!(lost.transitions[4].reward, -1.1);

    let cut = score(ROOM, "UDRR", Rules { max_steps: Some(3), ..Rules::default() });
    assert_eq!(
        (cut.success, cut.transitions.len(), cut.transitions[2].truncated),
        (false, 3, true)
    );
}

#[test]
fn environments_show_their_positions_and_labels_and_go_on_from_a_state() {
    let levels: Vec<Level> = random::levels(6).take(20).collect();
    let (legend, rules) = (named("gym-sokoban"), Rules { max_steps: Some(15), ..Rules::default() });
    let mut envs = VectorEnv::new(&levels, 8, legend.clone(), rules).unwrap();
    let mut twin = VectorEnv::new(&levels, 8, legend.clone(), rules).unwrap();
    let (mut chance, mut oracle) =
        (Xoshiro256PlusPlus::seed_from_u64(1), Oracle::new(Measure::Moves));
    let mut seen = std::collections::BTreeSet::new();
    for _ in 0..200 {
        twin.restore(&envs.state()).unwrap();
        let actions = [(); 8].map(|()| *legend.actions().choose(&mut chance).unwrap());
        assert_eq!(envs.step(&actions), twin.step(&actions));
        let positions: Vec<_> = envs.positions().cloned().collect();
        let boards: Vec<u8> = positions.iter().flat_map(|it| legend.numbers(it)).collect();
        assert_eq!((envs.boards(), twin.boards()), (&boards[..], &boards[..]));

        drop(envs.recall(&mut oracle));
        let truths = label(&positions, Measure::Moves, Budget::new());
        for (ours, truth) in envs.label(&mut oracle, Budget::new()).zip(&truths) {
            assert_eq!(ours.distance(), truth.distance());
            assert!([Left, Up, Right, Down].iter().all(|&way| ours.after(way) == truth.after(way)));
        }
        assert_eq!(envs.recall(&mut oracle).unwrap().count(), 8);
        seen.extend(envs.episodes().map(|(level, _)| level));
    }
    assert!(seen.len() > 17, "{seen:?}");
}
