//! `cargo xtask types`: the fronts' types, from the schemas that the programs print.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};
use serde_json::Value;

use crate::workspace::{Programs, root};

/// Each program, with what its types' names start with where another has the same name.
const PROGRAMS: [(&str, &str); 3] =
    [("sokoban-solver", ""), ("sokoban-forge", "Forge"), ("skywars", "Skywars")];
const HEADING: &str = "Made by `cargo xtask types` from the programs' schemas. Do not edit it.";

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
    let mut python = format!(
        "\"\"\"{HEADING}\"\"\"\n\n# fmt: off\n# ruff: noqa\nfrom typing import Literal, TypedDict, Union\n"
    );
    for (name, schema) in &definitions {
        let Some(fields) = schema["properties"].as_object() else {
            writeln!(
                script,
                "\n{}export type {name} = {};",
                comment(schema, ""),
                TYPESCRIPT.of(schema)
            )?;
            writeln!(python, "\n{name} = {}", PYTHON.of(schema))?;
            continue;
        };
        let is_required = |field: &str| {
            schema["required"].as_array().is_some_and(|it| it.contains(&field.into()))
        };
        let is_total = fields.keys().all(|field| is_required(field));
        writeln!(script, "\n{}export interface {name} {{", comment(schema, ""))?;
        // The form of a call, since `from` cannot be the name of an attribute.
        writeln!(python, "\n{name} = TypedDict(\"{name}\", {{")?;
        for (field, schema) in fields {
            let mark = if is_required(field) { "" } else { "?" };
            writeln!(
                script,
                "{}  {field}{mark}: {};",
                comment(schema, "  "),
                TYPESCRIPT.of(schema)
            )?;
            writeln!(python, "    \"{field}\": {},", PYTHON.of(schema))?;
        }
        writeln!(script, "}}")?;
        writeln!(python, "}}{})", if is_total { "" } else { ", total=False" })?;
    }
    let paths =
        ["bindings/web/page/schema.d.ts", "bindings/python/python/sokoban_solver/_schema.py"];
    Ok([(root().join(paths[0]), script), (root().join(paths[1]), python)])
}

fn definitions(programs: &Programs) -> Result<BTreeMap<String, Value>> {
    let mut all = BTreeMap::<String, Value>::new();
    for (program, prefix) in PROGRAMS {
        let output = Command::new(programs.path(program)?).arg("schema").output()?;
        ensure!(output.status.success(), "`{program} schema` failed");
        let mut text = String::from_utf8(output.stdout)?;
        for name in all.keys() {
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
    named: &'static str,
    constant: &'static str,
    list: &'static str,
    pair: &'static str,
    union: (&'static str, &'static str),
}

const TYPESCRIPT: Language = Language {
    scalars: ["null", "boolean", "number", "number", "string"],
    named: "_",
    constant: "_",
    list: "Array<_>",
    pair: "[_, _]",
    union: ("_", " | "),
};
const PYTHON: Language = Language {
    scalars: ["None", "bool", "int", "float", "str"],
    named: "\"_\"",
    constant: "Literal[_]",
    list: "list[_]",
    pair: "list[_]",
    union: ("Union[_]", ", "),
};

impl Language {
    fn of(&self, schema: &Value) -> String {
        let list = |key: &str| schema[key].as_array().into_iter().flatten();
        let named = schema["$ref"]
            .as_str()
            .map(|it| self.named.replace('_', it.trim_start_matches("#/$defs/")));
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
        match &choices[..] {
            [] => panic!("this schema has no type: {schema}"),
            [only] => only.clone(),
            _ => self.union.0.replace('_', &choices.join(self.union.1)),
        }
    }

    fn of_kind(&self, kind: &str, schema: &Value) -> String {
        match ["null", "boolean", "integer", "number", "string"].iter().position(|&it| it == kind) {
            Some(place) => self.scalars[place].into(),
            None if schema["maxItems"] == 2 => self.pair.replace('_', &self.of(&schema["items"])),
            None => self.list.replace('_', &self.of(&schema["items"])),
        }
    }
}
