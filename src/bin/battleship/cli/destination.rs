//! The file that a picture goes to.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::exit::{Failure, Outcome};

/// A file that is opened before a long run, so that a bad path doesn't waste the run, and that
/// keeps what it held until there is something to replace it.
pub(super) struct Destination {
    path: PathBuf,
    file: File,
}

impl Destination {
    pub fn open(path: &Path) -> Outcome<Self> {
        let refuse = |reason| Err(Failure::cannot("draw to", path.display(), reason));
        let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
        let has_content = path
            .metadata()
            .is_ok_and(|existing| existing.is_file() && existing.len() > 0);
        if has_content && ending != "svg" {
            return refuse("it exists and isn't an .svg file; choose another name");
        }
        if matches!(ending.to_str(), Some("png" | "jpg" | "jpeg" | "pdf")) {
            return refuse("pictures are SVG; give it a name that ends in .svg");
        }
        let file = File::options()
            .write(true)
            .create(true)
            .truncate(false)
            .open(path)
            .map_err(|error| Failure::cannot("write", path.display(), error))?;
        Ok(Self {
            path: path.to_owned(),
            file,
        })
    }

    pub fn write(mut self, text: &str) -> Outcome<()> {
        // Devices and pipes have no length to cut.
        _ = self.file.set_len(0);
        self.file
            .write_all(text.as_bytes())
            .map_err(|error| Failure::cannot("write", self.path.display(), error))
    }
}
