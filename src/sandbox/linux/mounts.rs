//! Gives the helper a view of the files in which only its own folder can be changed.
//!
//! Landlock does not guard a file's mode, owner or times, but a read-only mount does. The view also
//! has a `/tmp` and a `/dev/shm` of its own, since some programs use those whatever `TMPDIR` says.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};

use nix::sched::{CloneFlags, unshare};
use rustix::fs::{Mode, OFlags, StatVfsMountFlags, open, statvfs};
use rustix::io::Errno;
use rustix::mount::{
    MountFlags, MountPropagationFlags, mount_bind, mount_bind_recursive, mount_change,
    mount_remount,
};
use rustix::process::{getegid, geteuid};

use crate::sandbox::plan::{Plan, REPLACED_FOLDERS};

pub fn enter_namespaces() -> io::Result<()> {
    let wanted = CloneFlags::CLONE_NEWNS | CloneFlags::CLONE_NEWIPC;
    // Root needs no user namespace, and inside one it could not read another user's course.
    if unshare(wanted).is_err() {
        let (user, group) = (geteuid().as_raw(), getegid().as_raw());
        unshare(wanted | CloneFlags::CLONE_NEWUSER)?;
        fs::write("/proc/self/setgroups", "deny")?;
        fs::write("/proc/self/uid_map", format!("{user} {user} 1"))?;
        fs::write("/proc/self/gid_map", format!("{group} {group} 1"))?;
    }
    Ok(mount_change("/", MountPropagationFlags::PRIVATE | MountPropagationFlags::REC)?)
}

pub fn try_mounting() -> io::Result<()> {
    mount_bind_recursive("/tmp", "/tmp")?;
    Ok(make_read_only(Path::new("/"))?)
}

pub fn mount_private_folders(plan: &Plan) -> io::Result<()> {
    let old_mounts = writable_mounts()?;
    mount_bind(&plan.own, &plan.own)?;
    // Replacing a folder hides the paths under it, so we open all that we need first.
    let mut binds = Vec::new();
    for (own, replaced) in REPLACED_FOLDERS {
        if Path::new(replaced).is_dir() {
            binds.push((open_path(&plan.own.join(own))?, Path::new(replaced), true));
        }
    }
    for (path, _) in plan.mount_points() {
        if path.exists() {
            binds.push((open_path(path)?, path, path == plan.own));
        }
    }
    for (source, target, is_writable) in binds {
        mount_bind_recursive(format!("/proc/self/fd/{}", source.as_raw_fd()), target)?;
        if !is_writable {
            make_read_only(target)?;
        }
    }
    for mount in old_mounts {
        if plan.place_of(&mount).is_some() {
            continue;
        }
        match make_read_only(&mount) {
            // The command cannot reach such a mount either.
            Ok(()) | Err(Errno::ACCESS | Errno::NOENT | Errno::INVAL | Errno::NOTCONN) => {}
            Err(error) => return Err(io::Error::other(format!("{}: {error}", mount.display()))),
        }
    }
    Ok(())
}

fn open_path(path: &Path) -> io::Result<File> {
    Ok(open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty())?.into())
}

/// In a user namespace, the kernel refuses a change that would clear one of a mount's other flags.
fn make_read_only(mount: &Path) -> rustix::io::Result<()> {
    let kept = StatVfsMountFlags::NOSUID | StatVfsMountFlags::NODEV | StatVfsMountFlags::NOEXEC;
    let old = MountFlags::from_bits_retain((statvfs(mount)?.f_flag & kept).bits() as u32);
    mount_remount(mount, MountFlags::BIND | MountFlags::RDONLY | old, "")
}

fn writable_mounts() -> io::Result<Vec<PathBuf>> {
    let mut mounts = Vec::new();
    for line in fs::read("/proc/self/mounts")?.split(|&byte| byte == b'\n') {
        if let [_, path, kind, options, ..] =
            line.split(|&byte| byte == b' ').collect::<Vec<_>>()[..]
            && options.starts_with(b"rw")
            && kind != b"autofs"
        {
            mounts.push(unescape(path));
        }
    }
    Ok(mounts)
}

/// The kernel writes a space as `\040`, and likewise a tab, a line break and a backslash.
fn unescape(path: &[u8]) -> PathBuf {
    let mut pieces = path.split(|&byte| byte == b'\\');
    let mut bytes = pieces.next().unwrap_or_default().to_vec();
    for (digits, rest) in pieces.filter_map(|piece| piece.split_at_checked(3)) {
        bytes.extend(u8::from_str_radix(&String::from_utf8_lossy(digits), 8));
        bytes.extend(rest);
    }
    OsString::from_vec(bytes).into()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_mounts_path_may_hold_spaces() {
        assert_eq!(super::unescape(br"/media/My\040Disk\134a").to_str(), Some(r"/media/My Disk\a"));
    }
}
