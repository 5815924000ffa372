//! The one way to write a file. Whatever happens, it holds all that it held or all that is new.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Seek, Write};
use std::path::{Path, PathBuf, is_separator};

use atomic_write_file::AtomicWriteFile;
use same_file::Handle;

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// What is written takes the place of the old file at [`NewFile::commit`], and is lost otherwise.
pub(crate) enum NewFile {
    Staged(BufWriter<AtomicWriteFile>, PathBuf),
    /// A device or a pipe, which has nothing to lose.
    Direct(BufWriter<File>),
}

impl NewFile {
    /// A file that exists keeps its permissions and, where that is allowed, its owner.
    pub fn create(path: &Path) -> io::Result<Self> {
        if path.exists() {
            // This also refuses a folder, and a file that is read-only.
            let existing = File::options().append(true).open(path)?;
            let is_opened_by_shell = is_own_stream(path) || path.starts_with("/dev/fd");
            if !existing.metadata()?.is_file() || is_opened_by_shell {
                return Ok(Self::Direct(BufWriter::new(existing)));
            }
        }
        if path.to_string_lossy().ends_with(is_separator) {
            let reason = "it names a folder; add a file's name";
            return Err(io::Error::new(io::ErrorKind::IsADirectory, reason));
        }
        let target = follow_links(path);
        let staged = AtomicWriteFile::options().read(true).open(&target);
        let staged = staged.map_err(|error| match error.kind() {
            io::ErrorKind::PermissionDenied => io::Error::new(
                error.kind(),
                "no new file may be made in its folder; choose another folder",
            ),
            _ => error,
        })?;
        Ok(Self::Staged(BufWriter::new(staged), target))
    }

    /// Writes a whole file at once.
    pub fn write_whole(path: &Path, content: impl AsRef<[u8]>) -> io::Result<()> {
        let mut file = Self::create(path)?;
        file.write_all(content.as_ref())?;
        file.commit()
    }

    /// Whether committing would replace some content by another.
    pub fn changes_content(&mut self) -> io::Result<bool> {
        let Self::Staged(staged, target) = self else {
            return Ok(false);
        };
        if !fs::metadata(&target).is_ok_and(|old| old.len() > 0) {
            return Ok(false);
        }
        staged.rewind()?;
        let old = BufReader::new(File::open(target)?);
        let is_same = have_same_bytes(old, BufReader::new(staged.get_mut()))?;
        staged.seek(io::SeekFrom::End(0))?;
        Ok(!is_same)
    }

    pub fn commit(self) -> io::Result<()> {
        match self {
            Self::Staged(staged, _) => staged.into_inner()?.commit(),
            Self::Direct(mut file) => file.flush(),
        }
    }
}

impl Write for NewFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Staged(file, _) => file.write(bytes),
            Self::Direct(file) => file.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::Staged(file, _) => file.flush(),
            Self::Direct(file) => file.flush(),
        }
    }
}

/// Whether `path` is where a shell has sent our output, as `/dev/stdout` may be.
pub(crate) fn is_own_stream(path: &Path) -> bool {
    let mut streams = [Handle::stdout(), Handle::stderr()].into_iter().flatten();
    path.is_file() && Handle::from_path(path).is_ok_and(|file| streams.any(|it| it == file))
}

/// The file that `path` leads to, whether or not it exists, so that no link is replaced.
fn follow_links(path: &Path) -> PathBuf {
    let next = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    let chain = std::iter::successors(Some(path.to_owned()), next);
    chain.take(MAX_LINKS).last().unwrap_or_default()
}

fn have_same_bytes(one: impl BufRead, other: impl BufRead) -> io::Result<bool> {
    let mut other = other.bytes();
    for byte in one.bytes() {
        if Some(byte?) != other.next().transpose()? {
            return Ok(false);
        }
    }
    Ok(other.next().is_none())
}
