//! The lines of JS and Rust that use a race's winner.

use super::{Entry, Recording};
use crate::{BroadPhaseOptions, OptionKind, OptionValue, Options};
use serde::Serialize;

/// Code to copy.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Usage {
    /// For the npm package.
    pub js: String,
    /// For the crate.
    pub rust: String,
}

impl Usage {
    /// Spells out the entry's numeric options, which are all that a sweep sets.
    pub fn new(entry: &Entry, recording: &Recording) -> Self {
        let mut js_options = format!("algorithm: '{}'", entry.algorithm.name());
        let mut rust_options = format!("    algorithm: Algorithm::{:?},\n", entry.algorithm);
        for spec in BroadPhaseOptions::specs() {
            let Some(OptionValue::Number(number)) = entry.options.get(spec.name) else {
                continue;
            };
            let literal = match spec.kind {
                OptionKind::Integer { .. } => format!("{number}"),
                _ if spec.optional => format!("Some({number:?})"),
                _ => format!("{number:?}"),
            };
            js_options += &format!(", {}: {number}", spec.name);
            rust_options += &format!("    {}: {literal},\n", snake_case(spec.name));
        }

        let [js_static, js_update, rust_static, rust_update] = if recording.is_grouped() {
            [
                "broad.setStatic(walls, { categories: wallCategories, masks: wallMasks });\n",
                "broad.update(boxes, { categories, masks });",
                "broad.set_static(&walls, Some(&wall_groups))?;\n",
                "broad.update_grouped(&boxes, &groups)?;",
            ]
        } else {
            [
                "broad.setStatic(walls);\n",
                "broad.update(boxes);",
                "broad.set_static(&walls, None)?;\n",
                "broad.update(&boxes)?;",
            ]
        };
        let has_statics = recording.extent().statics > 0;
        let [js_static, rust_static] = if has_statics {
            [js_static, rust_static]
        } else {
            [""; 2]
        };
        Self {
            js: format!(
                "import {{ init, BroadPhase }} from 'nearmiss';\n\n\
                 await init();\n\
                 const broad = new BroadPhase({{ {js_options} }});\n{js_static}\n\
                 // Each frame, with minX, minY, maxX, maxY for each box:\n{js_update}\n\
                 const pairs = broad.pairs();"
            ),
            rust: format!(
                "use nearmiss::{{Algorithm, BroadPhase, BroadPhaseOptions}};\n\n\
                 let mut broad = BroadPhase::new(BroadPhaseOptions {{\n\
                 {rust_options}    ..Default::default()\n}})?;\n{rust_static}\
                 {rust_update}\n\
                 let pairs = broad.pairs()?;"
            ),
        }
    }
}

fn snake_case(camel_case: &str) -> String {
    let mut name = String::new();
    for letter in camel_case.chars() {
        name.extend(letter.is_ascii_uppercase().then_some('_'));
        name.push(letter.to_ascii_lowercase());
    }
    name
}
