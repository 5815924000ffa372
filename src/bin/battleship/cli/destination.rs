//! The file that a picture or a report goes to.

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
    /// For a picture.
    pub fn open(path: &Path) -> Outcome<Self> {
        Self::open_for("svg", path)
    }

    /// For a file of the `kind` that its name usually ends in.
    pub fn open_for(kind: &str, path: &Path) -> Outcome<Self> {
        const KINDS: [&str; 7] = ["html", "jpeg", "jpg", "md", "pdf", "png", "svg"];
        let refuse = |reason| Err(Failure::cannot("write", path.display(), reason));
        let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
        let has_content = path
            .metadata()
            .is_ok_and(|existing| existing.is_file() && existing.len() > 0);
        if has_content && ending != kind {
            return refuse(format!(
                "it exists and doesn't end in .{kind}; choose another name"
            ));
        }
        if ending != kind && KINDS.iter().any(|&other| ending == other) {
            let format = kind.to_uppercase();
            return refuse(format!(
                "it will be {format}; give it a name that ends in .{kind}"
            ));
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

    pub fn write(mut self, content: impl AsRef<[u8]>) -> Outcome<()> {
        // Devices and pipes have no length to cut.
        _ = self.file.set_len(0);
        self.file
            .write_all(content.as_ref())
            .map_err(|error| Failure::cannot("write", self.path.display(), error))
    }
}
