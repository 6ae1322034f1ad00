//! Levels in an author's rooms keep all that was drawn.

use sokoban_forge::levels::{Ending, Forged, Style};
use sokoban_forge::report::LevelReport;
use sokoban_forge::session::LevelsRequest;
use sokoban_forge::{Budget, Level};
use sokoban_solver::Tile;

use super::forge;
use super::styles::assert_par;

const ROOMS: [&str; 5] = [
    "#######\n#     #\n#  #  #\n#     #\n#######",
    "########\n#.  #??#\n#.  ???#\n#   #?@#\n########",
    "#####\n#   #\n# $ #\n#?? #\n# * #\n# $ #\n#   #\n#####",
    "##########\n#    #   #\n# +$ ? $ #\n#    #   #\n#    #   #\n##########",
    "#######\n#     #\n# ### #\n# # # #\n# ### #\n#     #\n#    ##\n######",
];

fn in_rooms(rooms: &str) -> LevelsRequest {
    LevelsRequest { room: Some(rooms.into()), tries: Some(30), ..LevelsRequest::default() }
}

fn set(request: &LevelsRequest, threads: usize) -> (Vec<Forged>, Ending) {
    forge(&request.recipe().unwrap(), usize::MAX, Budget::new().with_threads(threads))
}

fn assert_keeps(room: &str, level: &Level) {
    for (drawn, row) in room.lines().zip(level.tiles().rows()) {
        for (drawn, &tile) in drawn.chars().map(Tile::from_symbol).zip(row) {
            let Some(drawn) = drawn else { continue };
            assert_eq!(drawn == Tile::Wall, tile == Tile::Wall, "{level}");
            for has in [Tile::is_goal, Tile::has_box, Tile::has_player] {
                assert!(!has(drawn) || has(tile), "{level}");
            }
        }
    }
}

#[test]
fn each_room_gets_its_share_of_proven_levels_on_any_number_of_threads() {
    let request = LevelsRequest { count: Some(10), ..in_rooms(&ROOMS.join("\n\n")) };
    let (levels, ending) = set(&request, 1);
    assert_eq!(ending, Ending::Enough);
    assert!(levels == set(&request, 3).0);
    let mut shares = [0; ROOMS.len()];
    for forged in &levels {
        let index = LevelReport::from(forged).room.unwrap() - 1;
        shares[index] += 1;
        assert_keeps(ROOMS[index], &forged.level);
        assert_par(forged);
    }
    assert_eq!(shares, [2; ROOMS.len()]);
}

#[test]
fn a_choice_on_the_outline_gets_a_wall_around_it() {
    let levels = set(&in_rooms("?????\n?????\n?????\n?????"), 1).0;
    assert_par(&levels[0]);
}

#[test]
fn variations_keep_the_walls_and_the_goals_and_are_not_the_original() {
    let original: Level = "6#|#4-#|#-$$-#|#-@..#|#4-#|6#".parse().unwrap();
    let request = LevelsRequest { count: Some(4), ..in_rooms(&original.to_string()) };
    let levels = set(&request, 1).0;
    assert_eq!(levels.len(), 4);
    for Forged { level, .. } in levels {
        assert!(level.goals().eq(original.goals()) && level.inside() == original.inside());
        assert_ne!(level.id(), original.id());
    }
}

#[test]
fn a_symmetric_level_takes_a_symmetry_of_its_room() {
    let request = LevelsRequest { style: Some(Style::Symmetric), ..in_rooms(ROOMS[0]) };
    let level = &set(&request, 1).0[0].level;
    let pieces = level.tiles().map(|tile| (tile.is_goal(), tile.has_box()));
    assert!((1..8).any(|turn| pieces.oriented(turn) == pieces), "{level}");
}

#[test]
fn a_room_without_a_level_is_named_and_the_others_are_filled() {
    let rooms = format!("#####\n#   #\n#####\n\n{}", ROOMS[0]);
    let request = LevelsRequest { boxes: Some([1, 1]), min_pushes: Some(2), ..in_rooms(&rooms) };
    let (levels, ending) = set(&request, 1);
    assert_eq!((levels.len(), ending), (1, Ending::EmptyRoom { room: 1 }));
}
