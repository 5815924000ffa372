//! The built-in rule sets, which are rule files like any other.

use std::sync::OnceLock;

use super::file::read_preset;
use super::rule_set::Rules;

struct Preset {
    name: &'static str,
    title: &'static str,
    text: &'static str,
    /// Kept once read, so that all its games share one table of placements.
    rules: OnceLock<Option<Rules>>,
}

macro_rules! preset {
    ($name:literal, $title:literal) => {
        Preset {
            name: $name,
            title: $title,
            text: include_str!(concat!("presets/", $name, ".toml")),
            rules: OnceLock::new(),
        }
    };
}

static PRESETS: [Preset; 10] = [
    preset!("v1", "Big ocean"),
    preset!("v2", "Big ocean with scans and moves"),
    preset!("classic", "Classic"),
    preset!("salvo", "Salvo"),
    preset!("russian", "Russian"),
    preset!("draft-easy", "Draft and barrels, small"),
    preset!("draft-medium", "Draft and barrels, medium"),
    preset!("draft-hard", "Draft and barrels, large"),
    preset!("sea-battle-8", "Sea Battle, 8x8"),
    preset!("sea-battle-9", "Sea Battle, 9x9"),
];

impl Rules {
    /// The names of the built-in rule sets.
    pub fn preset_names() -> impl Iterator<Item = &'static str> {
        PRESETS.iter().map(|preset| preset.name)
    }

    /// What to call it for a newcomer. A rule set that isn't built in goes by its name.
    pub fn title(&self) -> &str {
        let preset = PRESETS
            .iter()
            .find(|it| it.text.lines().eq(self.text().lines()));
        preset.map_or(self.name(), |preset| preset.title)
    }

    /// The built-in rule set called `name`.
    pub fn preset(name: &str) -> Option<Self> {
        let preset = PRESETS
            .iter()
            .find(|preset| preset.name.eq_ignore_ascii_case(name))?;
        preset
            .rules
            .get_or_init(|| read_preset(preset.text))
            .clone()
    }
}
