//! The source tree against `docs/architecture.md`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use xtask::workspace::{files_under, root};

const PACKAGES: [&str; 5] = ["grid-core", "sokoban-solver", "sokoban-forge", "skywars", "xtask"];

/// The paths in each row of the table under the heading of `package`.
fn rows(package: &str) -> Vec<Vec<String>> {
    let page = fs::read_to_string(root().join("docs/architecture.md")).unwrap();
    let section =
        page.split("\n## ").find(|section| section.starts_with(&format!("`{package}`\n"))).unwrap();
    let first_cells = section
        .lines()
        .filter(|line| line.starts_with("| `"))
        .filter_map(|line| line.split('|').nth(1));
    first_cells
        .map(|cell| cell.split('`').skip(1).step_by(2).map(str::to_owned).collect())
        .collect()
}

fn source(package: &str) -> PathBuf {
    root().join(if package == "xtask" { "" } else { "crates" }).join(package).join("src")
}

#[test]
fn the_tables_name_every_file_and_folder_and_no_other() {
    for package in PACKAGES {
        let name = |path: PathBuf| {
            xtask::workspace::file_name(&path) + if path.is_dir() { "/" } else { "" }
        };
        let mut present: BTreeSet<String> = fs::read_dir(source(package))
            .unwrap()
            .map(|entry| name(entry.unwrap().path()))
            .collect();
        for path in rows(package).concat() {
            assert!(source(package).join(&path).exists(), "{package} has no {path}");
        }
        let is_top = |path: &String| !path.trim_end_matches('/').contains('/');
        present.retain(|name| name != "lib.rs" && name != "main.rs");
        assert_eq!(
            rows(package).concat().into_iter().filter(is_top).collect::<BTreeSet<_>>(),
            present,
            "{package}"
        );
    }
}

/// The names of a module and its ancestors, from the crate's root.
type Module = Vec<String>;

/// For each module of a crate, the paths that it names, and whether it exports them again.
fn imports(folder: &Path) -> BTreeMap<Module, Vec<(Module, bool)>> {
    let mut imports = BTreeMap::<_, Vec<_>>::new();
    for file in files_under(folder).unwrap() {
        let module = module_of(file.strip_prefix(folder).unwrap());
        let is_for_tests = module.iter().any(|name| name == "tests" || name == "reference");
        if is_for_tests || file.extension() != Some("rs".as_ref()) {
            continue;
        }
        let text = fs::read_to_string(&file).unwrap();
        let text = text.replace("pub(in crate::", "pub(");
        let lines = text.split("\nmod tests {").next().unwrap().lines();
        let code: Vec<&str> = lines.map(|line| line.split("//").next().unwrap()).collect();
        let found: &mut Vec<(Module, bool)> = imports.entry(module.clone()).or_default();
        for statement in code.join("\n").split(';') {
            let import = statement.split_once("use ");
            match import.filter(|(before, _)| !before.ends_with(char::is_alphabetic)) {
                Some((before, tree)) => {
                    let is_export = before.lines().last().is_some_and(|it| it.starts_with("pub"));
                    let paths = paths_of(tree).into_iter();
                    found.extend(paths.map(|path| (absolute(&module, path), is_export)));
                }
                None => {
                    let words =
                        statement.split(|it: char| !it.is_alphanumeric() && !"_:".contains(it));
                    let paths = words.filter(|word| word.contains("::")).flat_map(paths_of);
                    for path in paths {
                        // As in `json::read`, after `use super::json`.
                        let imported = found.iter().find(|(it, _)| it.last() == path.first());
                        let whole = imported.map(|(it, _)| [it, &path[1..]].concat());
                        found.push((whole.unwrap_or_else(|| absolute(&module, path)), false));
                    }
                }
            }
        }
    }
    imports
}

fn module_of(file: &Path) -> Module {
    let names = file.with_extension("");
    names
        .iter()
        .map(|name| name.to_string_lossy().into_owned())
        .filter(|name| name != "mod" && name != "lib")
        .collect()
}

/// `a::{b, c}` is `a::b` and `a::c`. rustfmt's imports here have no deeper braces.
fn paths_of(tree: &str) -> Vec<Module> {
    let (stem, leaves) = tree.split_once('{').unwrap_or(("", tree));
    let leaves =
        leaves.trim_end_matches('}').split(',').filter_map(|leaf| leaf.split_whitespace().next());
    leaves.map(|leaf| format!("{stem}{leaf}").split("::").map(str::to_owned).collect()).collect()
}

fn absolute(from: &Module, path: Module) -> Module {
    let mut whole = from.clone();
    for name in path {
        match name.as_str() {
            "crate" => whole.clear(),
            "super" => drop(whole.pop()),
            "self" => {}
            _ => whole.push(name),
        }
    }
    whole
}

/// For each module, the modules that define what it uses.
fn dependencies(folder: &Path) -> BTreeMap<Module, BTreeSet<Module>> {
    let imports = imports(folder);
    let home = |path: &Module| {
        let mut path = path.clone();
        loop {
            let length =
                (0..=path.len()).rfind(|&length| imports.contains_key(&path[..length])).unwrap();
            let mut exports = imports[&path[..length]].iter().filter(|(_, is_export)| *is_export);
            match exports.find(|(export, _)| export.last() == path.get(length)) {
                Some((export, _)) => path = export.clone(),
                None => return path[..length].to_vec(),
            }
        }
    };
    let used = |(module, paths): (&Module, &Vec<(Module, bool)>)| {
        let homes = paths.iter().filter(|(_, is_export)| !is_export).map(|(path, _)| home(path));
        (module.clone(), homes.filter(|home| home != module).collect())
    };
    imports.iter().map(used).collect()
}

#[test]
fn a_row_of_the_solver_uses_only_those_above_it() {
    let rows = rows("sokoban-solver");
    let is_named = |path: &String, module: &Module| {
        path.trim_end_matches('/').trim_end_matches(".rs") == module[0]
    };
    let row = |module: &Module| {
        rows.iter().position(|paths| paths.iter().any(|path| is_named(path, module)))
    };
    let edges: Vec<_> = dependencies(&source("sokoban-solver"))
        .into_iter()
        .flat_map(|(user, used)| used.into_iter().map(move |used| (user.clone(), used)))
        .collect();
    assert!(edges.len() > 200, "only {} imports were understood", edges.len());
    for (user, used) in
        edges.into_iter().filter(|(user, _)| user.first().is_some_and(|it| it != "main"))
    {
        assert!(
            used.first().is_none_or(|it| *it == user[0]) || row(&used) < row(&user),
            "{user:?} uses {used:?}"
        );
    }
}

#[test]
fn no_files_import_each_other_in_a_cycle() {
    let bindings = ["python", "web"].map(|name| root().join("bindings").join(name).join("src"));
    let cycles: Vec<_> =
        PACKAGES.map(source).iter().chain(&bindings).flat_map(|it| in_cycles(it)).collect();
    assert!(cycles.is_empty(), "these imports make cycles: {cycles:#?}");
}

/// The imports that lead back to their own module.
fn in_cycles(folder: &Path) -> Vec<String> {
    let uses = dependencies(folder);
    let mut cycles = Vec::new();
    for (user, used) in uses.iter().flat_map(|(user, all)| all.iter().map(move |it| (user, it))) {
        let (mut reached, mut waiting) = (BTreeSet::new(), vec![used]);
        while let Some(module) = waiting.pop() {
            waiting.extend(uses[module].iter().filter(|&next| reached.insert(next)));
        }
        if reached.contains(user) {
            let name = folder.strip_prefix(root()).unwrap().join(user.join("/"));
            cycles.push(format!("{} uses crate::{}", name.display(), used.join("::")));
        }
    }
    cycles
}
