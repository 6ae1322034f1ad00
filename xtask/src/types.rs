//! `cargo xtask types`: the fronts' types, from the schemas that the programs print.

use std::collections::BTreeMap;
use std::fmt::{self, Write};
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};
use serde_json::Value;

use crate::workspace::{Programs, root};

/// Each program, with what its types' names start with where another has a different one of that name.
const PROGRAMS: [(&str, &str); 3] =
    [("sokoban-solver", ""), ("sokoban-forge", "Forge"), ("skywars", "Skywars")];
const HEADING: &str = "Made by `cargo xtask types` from the programs' schemas. Do not edit it.";
const PYTHON_PREAMBLE: &str = "
# fmt: off
# ruff: noqa
from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, TypeAlias
";

/// Write the TypeScript and Python types of the requests and results
#[derive(clap::Args)]
pub struct Types {}

impl Types {
    /// Writes both files.
    pub fn run(self) -> Result<()> {
        Ok(generate(&Programs::for_tests()?)?
            .into_iter()
            .try_for_each(|(path, text)| fs::write(path, text))?)
    }
}

/// The path and the text of each file.
pub fn generate(programs: &Programs) -> Result<[(PathBuf, String); 2]> {
    let definitions = definitions(programs)?;
    let mut script = format!("// {HEADING}\n");
    let mut python = format!("\"\"\"{HEADING}\"\"\"\n{PYTHON_PREAMBLE}");
    for (name, schema) in &definitions {
        write_typescript(name, schema, &mut script)?;
        write_python(name, schema, &mut python)?;
    }
    let paths =
        ["bindings/web/page/schema.d.ts", "bindings/python/python/sokoban_solver/_schema.py"];
    Ok([(root().join(paths[0]), script), (root().join(paths[1]), python)])
}

fn write_typescript(name: &str, schema: &Value, out: &mut String) -> fmt::Result {
    write!(out, "\n{}", comment(schema, ""))?;
    let Some(fields) = schema["properties"].as_object() else {
        return writeln!(out, "export type {name} = {};", TYPESCRIPT.of(schema));
    };
    writeln!(out, "export interface {name} {{")?;
    for (field, kind) in fields {
        let mark = if place_among_required(schema, field).is_some() { "" } else { "?" };
        writeln!(out, "{}  {field}{mark}: {};", comment(kind, "  "), TYPESCRIPT.of(kind))?;
    }
    writeln!(out, "}}")
}

/// A field that may be null has that default, so that a pickle from before it existed opens.
fn write_python(name: &str, schema: &Value, out: &mut String) -> fmt::Result {
    let hint = |schema| PYTHON.of(schema).replace("\"] | Literal[\"", "\", \"");
    let Some(fields) = schema["properties"].as_object() else {
        return writeln!(out, "\n{name}: TypeAlias = {}", hint(schema));
    };
    let docstring = |schema: &Value| schema.get("description").map(|it| format!("    {it}\n"));
    writeln!(out, "\n@dataclass(frozen=True, kw_only=True)\nclass {name}:")?;
    out.extend(docstring(schema));
    let mut fields = Vec::from_iter(fields);
    fields.sort_by_key(|(field, _)| place_among_required(schema, field));
    for (field, kind) in fields {
        let (field, hint) = (if field == "from" { "from_" } else { field }, hint(kind));
        let default = if hint.ends_with("| None") { " = None" } else { "" };
        writeln!(out, "    {field}: {hint}{default}")?;
        out.extend(docstring(kind));
    }
    Ok(())
}

/// They are listed in the order in which they are written.
fn place_among_required(schema: &Value, field: &str) -> Option<usize> {
    schema["required"].as_array()?.iter().position(|it| it == field)
}

fn definitions(programs: &Programs) -> Result<BTreeMap<String, Value>> {
    let mut all = BTreeMap::<String, Value>::new();
    for (program, prefix) in PROGRAMS {
        let output = Command::new(programs.path(program)?).arg("schema").output()?;
        ensure!(output.status.success(), "`{program} schema` failed");
        let mut text = String::from_utf8(output.stdout)?;
        let own: Value = serde_json::from_str(&text)?;
        for (name, _) in all.iter().filter(|&(name, other)| own["$defs"][name] != *other) {
            for before in ["\n    \"", "#/$defs/"] {
                text = text
                    .replace(&format!("{before}{name}\""), &format!("{before}{prefix}{name}\""));
            }
        }
        all.extend(serde_json::from_value::<BTreeMap<_, _>>(
            serde_json::from_str::<Value>(&text)?["$defs"].take(),
        )?);
    }
    Ok(all)
}

fn comment(schema: &Value, indent: &str) -> String {
    let text = schema["description"].as_str().map(|text| text.replace('\n', " "));
    text.map(|text| format!("{indent}/** {text} */\n")).unwrap_or_default()
}

/// How a language writes types. `_` stands for the inner part.
struct Language {
    /// For JSON's null, boolean, integer, number and string.
    scalars: [&'static str; 5],
    constant: &'static str,
    list: &'static str,
    pair: &'static str,
}

const TYPESCRIPT: Language = Language {
    scalars: ["null", "boolean", "number", "number", "string"],
    constant: "_",
    list: "Array<_>",
    pair: "[_, _]",
};
const PYTHON: Language = Language {
    scalars: ["None", "bool", "int", "float", "str"],
    constant: "Literal[_]",
    list: "list[_]",
    pair: "tuple[_, _]",
};

impl Language {
    fn of(&self, schema: &Value) -> String {
        let list = |key: &str| schema[key].as_array().into_iter().flatten();
        let named = schema["$ref"].as_str().map(|it| it.trim_start_matches("#/$defs/").to_owned());
        let constants = schema.get("const").into_iter().chain(list("enum"));
        let mut choices: Vec<_> = (named.into_iter())
            .chain(constants.map(|it| self.constant.replace('_', &it.to_string())))
            .chain(list("anyOf").chain(list("oneOf")).map(|it| self.of(it)))
            .collect();
        if choices.is_empty() {
            let kinds =
                schema["type"].as_str().into_iter().chain(list("type").filter_map(Value::as_str));
            choices.extend(kinds.map(|kind| self.of_kind(kind, schema)));
        }
        assert!(!choices.is_empty(), "this schema has no type: {schema}");
        choices.join(" | ")
    }

    fn of_kind(&self, kind: &str, schema: &Value) -> String {
        match ["null", "boolean", "integer", "number", "string"].iter().position(|&it| it == kind) {
            Some(place) => self.scalars[place].into(),
            None if schema["maxItems"] == 2 => self.pair.replace('_', &self.of(&schema["items"])),
            None => self.list.replace('_', &self.of(&schema["items"])),
        }
    }
}
