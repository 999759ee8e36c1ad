//! seccomp turns away the system calls that Landlock and the mounts do not guard.

use std::collections::BTreeMap;
use std::error::Error;

use libc::{c_int, c_long};
use seccompiler::SeccompCmpOp::{Eq, MaskedEq, Ne};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule, apply_filter,
};

use crate::sandbox::plan::Kernel;

/// These calls change a file's mode, owner, times or attributes. The numbers are `fchmodat2`,
/// `setxattrat`, `removexattrat` and `file_setattr`, which are the same on every processor.
const METADATA_CALLS: &[c_long] = &[
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    452,
    463,
    466,
    469,
];
#[cfg(target_arch = "x86_64")]
const OLD_METADATA_CALLS: &[c_long] = &[
    libc::SYS_chmod,
    libc::SYS_chown,
    libc::SYS_lchown,
    libc::SYS_utime,
    libc::SYS_utimes,
    libc::SYS_futimesat,
];
#[cfg(not(target_arch = "x86_64"))]
const OLD_METADATA_CALLS: &[c_long] = &[];

/// A call is turned away if any of its rules matches, or always if it has no rule.
#[derive(Default)]
struct Calls(BTreeMap<i64, Vec<SeccompRule>>);

/// A test compares the argument at this place with this value.
type Test = (u8, SeccompCmpOp, c_int);

impl Calls {
    fn always(&mut self, calls: &[c_long]) {
        self.0.extend(calls.iter().map(|&call| (call, Vec::new())));
    }

    fn when(&mut self, call: c_long, tests: &[Test]) -> Result<(), BackendError> {
        let mut conditions = Vec::new();
        for (place, operator, value) in tests.iter().cloned() {
            let value = u64::from(value as u32);
            conditions.push(SeccompCondition::new(
                place,
                SeccompCmpArgLen::Dword,
                operator,
                value,
            )?);
        }
        self.0.entry(call).or_default().push(SeccompRule::new(conditions)?);
        Ok(())
    }

    /// With an error number of 0, a call does nothing and reports success.
    fn answer_with(mut self, error_number: c_int) -> Result<(), Box<dyn Error>> {
        if cfg!(target_arch = "x86_64") {
            // Some kernels also take each call under a second number, for x32 programs.
            self.0.extend(self.0.clone().into_iter().map(|(call, rules)| (call | 1 << 30, rules)));
        }
        let answer = SeccompAction::Errno(error_number as u32);
        let processor = std::env::consts::ARCH.try_into()?;
        let filter = SeccompFilter::new(self.0, SeccompAction::Allow, answer, processor)?;
        Ok(apply_filter(&BpfProgram::try_from(filter)?)?)
    }
}

pub fn restrict(kernel: Kernel, has_network: bool) -> Result<(), Box<dyn Error>> {
    // Libraries expect this error from a system with no network, and no file gives it.
    forbidden_sockets(kernel, has_network)?.answer_with(libc::EAFNOSUPPORT)?;
    missing_calls(kernel)?.answer_with(libc::ENOSYS)?;
    if !kernel.has_namespaces {
        // seccomp cannot see which file is meant. Compilers and archivers make these calls on their
        // own files and stop at an error, so the calls are ignored instead of refused.
        let mut ignored = Calls::default();
        ignored.always(METADATA_CALLS);
        ignored.always(OLD_METADATA_CALLS);
        ignored.when(libc::SYS_ioctl, &[(1, Eq, libc::FS_IOC_SETFLAGS as c_int)])?;
        ignored.answer_with(0)?;
    }
    Ok(())
}

fn forbidden_sockets(kernel: Kernel, has_network: bool) -> Result<Calls, BackendError> {
    let mut calls = Calls::default();
    // No socket has this family. It is listed because a rule needs at least one test.
    let mut allowed = vec![libc::AF_UNSPEC];
    if has_network {
        allowed.extend([libc::AF_INET, libc::AF_INET6, libc::AF_NETLINK]);
    }
    if kernel.landlock_version >= 9 {
        allowed.push(libc::AF_UNIX);
    } else {
        // One of a pair of datagram sockets can send to any path. A raw one is a datagram one too.
        for kind in [libc::SOCK_DGRAM, libc::SOCK_RAW] {
            calls.when(libc::SYS_socketpair, &[(1, MaskedEq(0xf), kind)])?;
        }
    }
    let is_another: Vec<_> = allowed.into_iter().map(|family| (0, Ne, family)).collect();
    calls.when(libc::SYS_socket, &is_another)?;
    Ok(calls)
}

fn missing_calls(kernel: Kernel) -> Result<Calls, BackendError> {
    let mut calls = Calls::default();
    // io_uring can open a socket behind seccomp's back, and a keyring may hold the teacher's tickets.
    calls.always(&[libc::SYS_io_uring_setup, libc::SYS_keyctl, libc::SYS_add_key]);
    calls.when(libc::SYS_prlimit64, &[(0, Ne, 0)])?;
    if kernel.landlock_version < 3 && !kernel.has_namespaces {
        // Nothing else keeps these from emptying a file that may only be read.
        calls.always(&[libc::SYS_truncate, libc::SYS_openat2]);
        let mask = MaskedEq((libc::O_ACCMODE | libc::O_TRUNC) as u64);
        for mode in [libc::O_RDONLY, libc::O_ACCMODE] {
            calls.when(libc::SYS_openat, &[(2, mask.clone(), mode | libc::O_TRUNC)])?;
            #[cfg(target_arch = "x86_64")]
            calls.when(libc::SYS_open, &[(1, mask.clone(), mode | libc::O_TRUNC)])?;
        }
    }
    Ok(calls)
}
