//! Each rule by itself against the plain subset program. In a whole search one may hide another.

use grid_core::Budget;
use grid_core::account::Meter;

use super::future_cost::FutureCost;
use super::graph::{Graph, Node};
use super::moats::Moats;
use super::search::Search;
use super::{greedy, islands, reduce, subsets};
use crate::plain::PlainMap;
use crate::{Map, Solution};

/// Checks seeded maps of up to 8 terminals. `check` gets the map, its graph and its fewest blocks,
/// and returns a count, whose sum is returned.
fn sum_over_maps(check: impl Fn(&Map, &Graph, u32, &Meter) -> usize) -> usize {
    let meter = &Meter::new(Budget::new(), u64::MAX);
    let counts = (10_000..11_500).map(|seed| {
        let plain = PlainMap::varied(seed, 18, 4 + seed as usize % 5);
        let map = plain.parse();
        let graph = islands::contract(&map, meter).unwrap();
        let fewest = plain.fewest_by_every_subset() as u32;
        if graph.terminals.len() > 1 { check(&map, &graph, fewest, meter) } else { 0 }
    });
    counts.sum()
}

/// The cost of the graph's cheapest tree, by the plain subset program.
fn plain_cost(graph: &Graph) -> u32 {
    let nodes = |nodes: &[Node]| nodes.iter().map(|&node| node as usize).collect::<Vec<_>>();
    let costs: Vec<_> = graph.nodes().map(|node| graph.cost(node) as usize).collect();
    let neighbours: Vec<_> = graph.nodes().map(|node| nodes(graph.neighbours(node))).collect();
    crate::plain::cheapest_by_every_subset(&costs, &neighbours, &nodes(&graph.terminals)) as u32
}

/// Checks that a cheapest tree is left among the `kept` nodes, and counts the others.
fn count_deleted(map: &Map, graph: &Graph, kept: &[bool], fewest: u32, meter: &Meter) -> usize {
    let smaller = graph.subgraph(kept, meter).unwrap();
    assert_eq!(smaller.as_ref().map(plain_cost), Some(fewest), "{map}");
    kept.iter().filter(|&&kept| !kept).count()
}

#[test]
fn the_graph_has_a_cheapest_tree_of_the_map() {
    let left_out = sum_over_maps(|map, graph, fewest, _| {
        assert_eq!(plain_cost(graph), fewest, "{map}");
        let empty_nodes = graph.nodes().filter(|&node| graph.cost(node) > 0).count();
        map.to_string().matches('.').count() - empty_nodes
    });
    assert!(left_out > 5000, "{left_out}");
}

#[test]
fn the_distance_tests_leave_a_cheapest_tree() {
    let deleted = sum_over_maps(|map, graph, fewest, meter| {
        let mut kept = vec![true; graph.len()];
        reduce::by_distance(graph, &mut kept, meter).unwrap();
        count_deleted(map, graph, &kept, fewest, meter)
    });
    assert!(deleted > 10_000, "{deleted}");
}

#[test]
fn the_bound_test_from_every_root_leaves_a_cheapest_tree() {
    let deleted = sum_over_maps(|map, graph, fewest, meter| {
        let mut kept = vec![true; graph.len()];
        for &root in &graph.terminals {
            let moats = Moats::dig(graph, root, meter).unwrap();
            assert!(moats.lower_bound() <= fewest, "{map}");
            reduce::by_bound(&moats, fewest, &mut kept, meter).unwrap();
        }
        count_deleted(map, graph, &kept, fewest, meter)
    });
    assert!(deleted > 10_000, "{deleted}");
}

#[test]
fn repeated_reductions_leave_any_tree_that_beats_the_best() {
    let still_to_beat = sum_over_maps(|map, _, fewest, meter| {
        let (mut best, report) = (Solution::by_straight_lines(map), &mut |_: &Solution| {});
        let mut graph = islands::contract(map, meter).unwrap();
        let is_open = Search::new(&mut best, meter, report).reduce(&mut graph).unwrap().is_some();
        assert!(best.lower_bound() <= fewest as usize && best.is_optimal() != is_open, "{map}");
        let is_beaten = best.blocks() > fewest as usize;
        assert!(!is_beaten || plain_cost(&graph) == fewest, "{map}");
        usize::from(is_beaten)
    });
    assert!(still_to_beat > 0);
}

/// A tight ceiling tries the future cost, and a loose one leaves all to the replacements and
/// partial replacements. Under the highest, ties are not broken.
#[test]
fn the_subset_search_finds_a_cheapest_tree_under_any_ceiling_that_has_one() {
    sum_over_maps(|map, graph, fewest, meter| {
        for &root in &graph.terminals {
            let future_cost =
                &FutureCost::new(Moats::dig(graph, root, meter).unwrap(), meter).unwrap();
            for ceiling in [fewest - 1, fewest, fewest + 1000, 50_000_000] {
                let tree = subsets::cheapest_tree(graph, future_cost, ceiling, meter).unwrap();
                let cost = tree.as_ref().map(|tree| graph.cost_of(tree));
                assert_eq!(cost, (fewest <= ceiling).then_some(fewest), "{map}");
                assert!(tree.is_none_or(|tree| map.is_joined_by(&graph.placement(&tree))), "{map}");
            }
        }
        0
    });
}

#[test]
fn local_search_mends_nearly_every_greedy_tree() {
    let count_worse = |is_searched: bool| {
        sum_over_maps(|map, graph, fewest, meter| {
            let (mut best, report) = (Solution::by_straight_lines(map), &mut |_: &Solution| {});
            let mut search = Search::new(&mut best, meter, report);
            let root = graph.terminals[0];
            search.offer(graph, &greedy::grow(graph, root, |_, _| true, meter).unwrap()).unwrap();
            if is_searched {
                let future_cost = FutureCost::new(Moats::dig(graph, root, meter).unwrap(), meter);
                search.search_locally(graph, &future_cost.unwrap()).unwrap();
            }
            assert!(map.is_joined_by(best.placed()), "{map}");
            usize::from(best.blocks() > fewest as usize)
        })
    };
    let (before, after) = (count_worse(false), count_worse(true));
    assert!(after * 20 < before, "{after} of {before}");
}
