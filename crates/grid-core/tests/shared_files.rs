//! Saving on a mock of a network share, which has no file locks and refuses `chmod`.
//!
//! The functions below take the place of the C library's, in this test program alone.
#![cfg(all(target_os = "linux", feature = "cli"))]
#![expect(unsafe_code)]

use std::cell::RefCell;
use std::fs::{self, File};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt, chown};

use grid_core::cli::OutputFile;
use libc::{c_int, gid_t, mode_t, uid_t};

thread_local!(static GROUPS_GIVEN: RefCell<Vec<gid_t>> = RefCell::default());

fn fail(code: c_int) -> c_int {
    // SAFETY: the C library gives each thread a valid `errno`.
    unsafe { *libc::__errno_location() = code };
    -1
}

#[unsafe(no_mangle)]
extern "C" fn flock(_: c_int, _: c_int) -> c_int {
    fail(libc::ENOLCK)
}

#[unsafe(no_mangle)]
extern "C" fn fchmod(_: c_int, _: mode_t) -> c_int {
    fail(libc::EPERM)
}

/// Like any user but root, it cannot give a file away.
#[unsafe(no_mangle)]
extern "C" fn fchown(file: c_int, owner: uid_t, group: gid_t) -> c_int {
    if owner != uid_t::MAX {
        return fail(libc::EPERM);
    }
    GROUPS_GIVEN.with_borrow_mut(|given| given.push(group));
    // SAFETY: the path is a C string, and the other arguments are plain numbers.
    unsafe { libc::fchownat(file, c"".as_ptr(), owner, group, libc::AT_EMPTY_PATH) }
}

#[test]
fn a_save_keeps_the_group_and_a_private_file_stays_private() {
    let folder = tempfile::tempdir().unwrap();
    let path = &folder.path().join("out");
    let old = File::options().write(true).create_new(true).mode(0o600).open(path).unwrap();
    assert!(
        old.try_lock().is_err() && old.set_permissions(PermissionsExt::from_mode(0o0)).is_err()
    );
    // Only root can do this. For others the group is their own, and the mock sees it given.
    let _ = chown(path, None, Some(4242));
    let group = old.metadata().unwrap().gid();
    OutputFile::new(path).unwrap().replace("new").unwrap();
    let new = fs::metadata(path).unwrap();
    assert_eq!((new.len(), new.mode() & 0o777), (3, 0o600));
    assert_eq!((new.gid(), GROUPS_GIVEN.take()[0]), (group, group));
}

#[test]
fn eight_writers_lose_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = &folder.path().join("out");
    let add_lines = || {
        let (file, mut added) = (OutputFile::new(path).unwrap(), 0);
        while added < 50 {
            let (seen, text) = (file.revision(), fs::read_to_string(path).unwrap_or_default());
            let saved = file.replace_revision(seen, |out| writeln!(out, "{text}line")).unwrap();
            added += usize::from(saved.is_some());
        }
    };
    std::thread::scope(|scope| (0..8).for_each(|_| drop(scope.spawn(add_lines))));
    assert_eq!(fs::read_to_string(path).unwrap().lines().count(), 400);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}
