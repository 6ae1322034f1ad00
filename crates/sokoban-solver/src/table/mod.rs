//! Where the searches keep their states.

mod elite_paths;
mod index;
mod open_list;
mod perimeter;
mod shared;

pub(crate) use elite_paths::ElitePaths;
pub(crate) use index::Index;
pub(crate) use open_list::OpenList;
pub(crate) use perimeter::Perimeter;
pub(crate) use shared::SharedTables;
