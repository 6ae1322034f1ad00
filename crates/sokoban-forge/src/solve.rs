//! A map's shortest solution, written out and replayed.

use grid_core::shortest_path;
use sokoban_solver::Solution;

use crate::Map;
use crate::score::{Maze, Ring, Scorer};

impl Map {
    /// A solution with the fewest steps, or `None` if there is none at all.
    ///
    /// The scorer gives the pushes. The walks between them are found again by a plain flood, and
    /// the whole is replayed by the plain rules on [`to_level`](Self::to_level).
    ///
    /// ```
    /// use sokoban_forge::Map;
    ///
    /// let map: Map = "O*.\n..P\n###\n".parse()?;
    /// assert_eq!(map.solve().unwrap().to_string(), "uL");
    /// # Ok::<(), sokoban_forge::TextError>(())
    /// ```
    pub fn solve(&self) -> Option<Solution> {
        let maze = Maze::new(&self.floor);
        let (start, target) = (maze.start_of(self), maze.cell(self.target));
        let (steps, pushes) =
            Scorer::default().pushes_to(&maze, &Ring::of(&maze), start, target)?;

        let size = self.size();
        let (mut player, mut the_box) = (self.player, self.the_box);
        let mut directions = Vec::with_capacity(steps as usize);
        for push in pushes {
            let beside = |way| size.step(the_box, way).expect("a push stays on the map");
            let open = |cell| self.floor[cell] && cell != the_box;
            let walk = shortest_path(size, player, beside(push.opposite()), open);
            directions.extend(walk.expect("the player can reach each push"));
            directions.push(push);
            (player, the_box) = (the_box, beside(push));
        }
        assert_eq!(directions.len(), steps as usize, "the scorer and the plain walks agree");
        Some(Solution::replay(&self.to_level(), directions).expect("the solution is legal"))
    }
}
