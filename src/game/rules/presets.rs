//! The built-in rule sets, which are rule files like any other.

use std::sync::OnceLock;

use super::rule_set::Rules;

struct Preset {
    name: &'static str,
    text: &'static str,
    /// Kept once read, as reading includes a trial of placing the fleet.
    rules: OnceLock<Option<Rules>>,
}

macro_rules! preset {
    ($name:literal) => {
        Preset {
            name: $name,
            text: include_str!(concat!("presets/", $name, ".toml")),
            rules: OnceLock::new(),
        }
    };
}

static PRESETS: [Preset; 7] = [
    preset!("v1"),
    preset!("v2"),
    preset!("classic"),
    preset!("russian"),
    preset!("draft-easy"),
    preset!("draft-medium"),
    preset!("draft-hard"),
];

impl Rules {
    /// The names of the built-in rule sets.
    pub fn preset_names() -> impl Iterator<Item = &'static str> {
        PRESETS.iter().map(|preset| preset.name)
    }

    /// The built-in rule set called `name`.
    pub fn preset(name: &str) -> Option<Self> {
        let preset = PRESETS
            .iter()
            .find(|preset| preset.name.eq_ignore_ascii_case(name))?;
        preset
            .rules
            .get_or_init(|| preset.text.parse().ok())
            .clone()
    }
}
