use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use skywars::{Map, Position};

#[test]
fn layout_around_the_grid_does_not_matter() {
    for text in [
        "2 3\nT.*\n#.*\n",
        "T.*\n#.*",
        "\u{FEFF}\n\n 2\t3 \r\n\r\nT.*  \r\n#.*\t\r\n\r\n",
        "    T.*\n    #.*\n",
    ] {
        assert_eq!(text.parse::<Map>().unwrap().to_string(), "T.*\n#.*\n", "{text:?}");
    }
}

#[test]
fn a_fault_is_named_and_placed() {
    let crowd = format!("T{}", "*".repeat(32));
    for (text, place, cause) in [
        (" \n", None, "empty"),
        ("2 3\n", Some((1, 1)), "no rows"),
        ("3 3\nT.*\n..*", Some((1, 1)), "says 3 rows of 3 columns, but the map has 2 rows of 3"),
        ("2 4\nT.*\n..*", Some((1, 1)), "says 2 rows of 4 columns, but the map has 2 rows of 3"),
        ("2 3\nT.*\n.*", Some((3, 3)), "2 columns, but the size line says 2 rows of 3 columns"),
        ("T.*\n.\n*\n...", Some((2, 2)), "1 column, but the first has 3"),
        ("T.*\n\n..*", Some((2, 1)), "blank line"),
        ("T.*......\n.......é.", Some((2, 8)), "'é'"),
        ("T.*\n.T*", Some((2, 2)), "second player"),
        ("*.*", None, "no player"),
        ("T..", None, "no enemy"),
        (&crowd, Some((1, 33)), "32 players"),
        ("0 3\nT.*", Some((1, 1)), "at least one row"),
        ("-1 3\nT.*", Some((1, 1)), "two positive numbers"),
        ("99999999999999999999999 4000000000\nT.*", Some((1, 1)), "100 million"),
    ] {
        let error = text.parse::<Map>().unwrap_err();
        assert!(error.message().contains(cause), "{text:?}: {error}");
        assert_eq!(error.line().zip(error.column()), place, "{text:?}: {error}");
    }
}

#[test]
fn whatever_is_read_is_what_the_text_says() {
    let pieces = ["..", ".", "#", "*", "T", "\n", "\n", " ", "\r\n", "é", "........", "!", "/"];
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    let mut accepted = 0;
    for _ in 0..200_000 {
        let length = rng.random_range(2..10);
        let text: String = (0..length).map(|_| *pieces.choose(&mut rng).unwrap()).collect();
        if let Ok(map) = text.parse::<Map>() {
            assert!(map.to_string().lines().eq(text.trim().lines().map(str::trim)), "{text:?}");
            accepted += 1;
        }
    }
    assert!(accepted > 1000, "{accepted}");
}

#[test]
fn the_check_refuses_wrong_placements() {
    let map: Map = "T.*\n#..".parse().unwrap();
    let cells = |cells: &[(usize, usize)]| -> Vec<_> {
        cells.iter().map(|&(row, column)| Position::new(row, column)).collect()
    };
    assert!(map.is_joined_by(&cells(&[(0, 1)])));
    for wrong in [&[][..], &[(1, 1)], &[(0, 1), (0, 1)], &[(0, 1), (1, 0)], &[(0, 1), (0, 3)]] {
        assert!(!map.is_joined_by(&cells(wrong)), "{wrong:?}");
    }
}
