//! How much memory there is, from Linux's files.

use std::fs;
use std::path::Path;

/// Assumed where the system does not say.
const USUAL_MEMORY: u64 = 8 << 30;
/// Assumed likewise: the program's code and stacks.
const USUAL_RESIDENT: u64 = 4 << 20;

/// The machine's memory in bytes, or its container's if that is less.
pub(super) fn offered() -> usize {
    let machine = kibibyte_field("/proc/meminfo", "MemTotal:").unwrap_or(USUAL_MEMORY);
    let offered = container_limit().map_or(machine, |limit| limit.min(machine));
    usize::try_from(offered).unwrap_or(usize::MAX)
}

/// The bytes that this process holds now.
pub(super) fn resident() -> usize {
    kibibyte_field("/proc/self/status", "VmRSS:").unwrap_or(USUAL_RESIDENT) as usize
}

fn kibibyte_field(file: &str, key: &str) -> Option<u64> {
    let text = fs::read_to_string(file).ok()?;
    let value = text.lines().find_map(|line| line.strip_prefix(key))?;
    Some(value.split_whitespace().next()?.parse::<u64>().ok()? << 10)
}

/// The least limit on this process's control group or on any above it.
fn container_limit() -> Option<u64> {
    let groups = fs::read_to_string("/proc/self/cgroup").ok()?;
    let limit_of = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
        let (root, file) = match controllers {
            "" => ("/sys/fs/cgroup", "memory.max"),
            "memory" => ("/sys/fs/cgroup/memory", "memory.limit_in_bytes"),
            _ => return None,
        };
        Path::new(group)
            .ancestors()
            .filter_map(|group| fs::read_to_string(Path::new(root).join(group).join(file)).ok())
            .filter_map(|limit| limit.trim().parse::<u64>().ok())
            .min()
    };
    groups.lines().filter_map(limit_of).min()
}
