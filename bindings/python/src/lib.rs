//! The native half of the Python package. It moves values across, and holds no Sokoban logic.
//!
//! Results cross as JSON, which the Python half turns into dataclasses.

mod collection;
mod convert;
mod forge;
mod label;
mod legend;
mod level;
mod limits;
mod replay;
mod run;
mod skywars;
mod solve;
mod vector;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::collection::{Puzzle, collection_text, read_collection, write_collection};
    #[pymodule_export]
    use crate::forge::{LevelForge, forge_map};
    #[pymodule_export]
    use crate::label::Oracle;
    #[pymodule_export]
    use crate::legend::Encoding;
    #[pymodule_export]
    use crate::level::Level;
    #[pymodule_export]
    use crate::limits::Limits;
    #[pymodule_export]
    use crate::replay::replay;
    #[pymodule_export]
    use crate::run::solve_in_place;
    #[pymodule_export]
    use crate::skywars::join_players;
    #[pymodule_export]
    use crate::solve::{
        analyze, default_time_limit, merge, solve, unstarted, verify, verify_leniently,
    };
    #[pymodule_export]
    use crate::vector::VectorEnv;
}
