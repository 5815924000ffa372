//! Runs the fuzz targets on `fuzz/seeds`, which also keeps every input that has found a fault.

mod targets;

use std::path::Path;
use std::{fs, panic};

#[test]
fn every_seed_passes_its_target() {
    let seeds = Path::new(env!("CARGO_MANIFEST_DIR")).join("fuzz/seeds");
    let folders = fs::read_dir(&seeds).unwrap().count();
    assert_eq!(folders, targets::ALL.len(), "each target has one folder");
    for (name, _) in targets::ALL {
        let target = targets::named(name).unwrap();
        for seed in fs::read_dir(seeds.join(name)).unwrap() {
            let path = seed.unwrap().path();
            let data = fs::read(&path).unwrap();
            let result = panic::catch_unwind(|| target(&data));
            assert!(result.is_ok(), "{} fails", path.display());
        }
    }
}
