// What this process may use, which in a container or under a scheduler is less than the machine
// has.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

namespace lastmove::host {

std::size_t core_count();
/// What `Options::threads` means to a method: so many; with 0, one on each core; and if it is
/// `automatic`, one on each core up to the most that pay.
std::size_t thread_count(std::size_t asked, std::size_t most_that_pay);
/// What it shares with the other processes of its machine, container or job.
std::uint64_t memory_bytes();
/// The most that the system would let it have, even with swap.
std::uint64_t memory_cap();

struct GroupLimits {
  std::optional<std::uint64_t> bytes;
  std::optional<std::size_t> cores;
};

/// The tightest limits of the process's control groups and of those above them. Tests give another
/// root.
GroupLimits control_group_limits(const std::string& root = "");

}  // namespace lastmove::host
