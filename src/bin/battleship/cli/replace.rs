//! Replaces a file so that, whenever the process dies, it holds all of the old text or all of the
//! new.

use std::ffi::OsString;
use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Puts `text` at `target`, which keeps its permissions and, where that is allowed, its owner.
pub(super) fn replace(target: &Path, text: &str) -> io::Result<()> {
    let folder = target
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."));
    let old = fs::metadata(target).ok();
    let fill = |mut file: &File| {
        if let Some(old) = &old {
            copy_access(old, file)?;
        }
        file.write_all(text.as_bytes())?;
        file.sync_all()
    };
    let staged = staging_name(target);
    _ = fs::remove_file(&staged);
    let result = stage(folder, &staged, fill).and_then(|()| fs::rename(&staged, target));
    if result.is_err() {
        _ = fs::remove_file(&staged);
    }
    // Makes the rename itself durable, on the systems where a folder can be synced.
    _ = File::open(folder).and_then(|folder| folder.sync_all());
    result
}

/// The same name every time, so that a file which a kill leaves behind goes with the next save.
fn staging_name(target: &Path) -> PathBuf {
    let mut name = OsString::from(".");
    name.push(target.file_name().unwrap_or_default());
    name.push(".saving");
    target.with_file_name(name)
}

fn stage(folder: &Path, name: &Path, fill: impl Fn(&File) -> io::Result<()>) -> io::Result<()> {
    stage_unnamed(folder, name, &fill).or_else(|_| fill(&File::create_new(name)?))
}

/// A file that has no name while it is written and flushed vanishes with the process.
#[cfg(target_os = "linux")]
fn stage_unnamed(
    folder: &Path,
    name: &Path,
    fill: impl Fn(&File) -> io::Result<()>,
) -> io::Result<()> {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};

    let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
    let file = File::from(open(folder, flags, Mode::from(0o666))?);
    fill(&file)?;
    let unnamed = format!("/proc/self/fd/{}", file.as_raw_fd());
    Ok(linkat(CWD, unnamed, CWD, name, AtFlags::SYMLINK_FOLLOW)?)
}

#[cfg(not(target_os = "linux"))]
fn stage_unnamed(_: &Path, _: &Path, _: impl Fn(&File) -> io::Result<()>) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

fn copy_access(old: &Metadata, new: &File) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away, but anyone may choose among their own groups.
        _ = fchown(new, Some(old.uid()), Some(old.gid()))
            .or_else(|_| fchown(new, None, Some(old.gid())));
    }
    new.set_permissions(old.permissions())
}
