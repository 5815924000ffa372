use std::path::Path;

use itertools::Itertools;
use walkdir::{DirEntry, WalkDir};

/// `cargo install --git` looks through all but hidden folders, and refuses if two packages have
/// binaries.
#[test]
fn cargo_finds_one_package_in_the_repository() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let is_searched = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(name.starts_with('.') || name == "target" || name == "node_modules")
    };
    let entries = WalkDir::new(root)
        .into_iter()
        .filter_entry(is_searched)
        .map(Result::unwrap);
    let manifests = entries
        .filter(|entry| entry.file_name() == "Cargo.toml")
        .map(DirEntry::into_path)
        .collect_vec();
    assert_eq!(manifests, [root.join("Cargo.toml")]);
}
