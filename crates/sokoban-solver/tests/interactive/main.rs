//! What people touch: the page in a real browser, and the game in a real terminal.
#![cfg(all(unix, feature = "cli"))]

mod page;
mod play;

const PROGRAM: &str = env!("CARGO_BIN_EXE_sokoban-solver");

/// The first level takes `rRR`. The second has its solution, `DuRR`, stored.
const LEVELS: &str = r#"
Corridor

########
#@ $ . #
########

</title><img src=x onerror="document.title='broken'"> & more

######
#@$ .#
#$   #
#.####
###

Solution
DuRR
"#;
