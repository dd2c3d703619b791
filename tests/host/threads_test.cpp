#include "host/threads.hpp"

#include <gtest/gtest.h>

#include "base/error.hpp"
#include "host/machine.hpp"
#include "support/helpers.hpp"

namespace lastmove::test {
namespace {

TEST(HostThreads, AreAsManyAsAskedOrAsPay) {
  EXPECT_EQ(host::thread_count(5, 1), 5);
  EXPECT_EQ(host::thread_count(0, 1), host::core_count());
  EXPECT_EQ(host::thread_count(Options::automatic, 1), 1);
  EXPECT_EQ(host::thread_count(Options::automatic, 9999), host::core_count());
}

TEST(HostThreads, OfAPoolDoEachTaskOnceInEveryRound) {
  host::ThreadPool pool(3);
  std::vector<int> done(50);
  for (int round = 1; round <= 200; ++round) {
    pool.run([] {}, done.size(), [&](std::size_t task, std::size_t /*thread*/) { ++done[task]; });
    ASSERT_THAT(done, testing::Each(round));
  }
}

TEST(HostThreads, DeliverEveryJobOnceOnTheCallersThread) {
  Budget budget;
  std::vector<int> delivered(500);
  const auto caller = std::this_thread::get_id();
  const auto job = [&](std::size_t index, Budget& /*own*/) -> host::Delivery {
    return [&, index] { delivered[index] += std::this_thread::get_id() == caller ? 1 : 100; };
  };
  host::run_jobs(delivered.size(), 3, job, budget);
  EXPECT_THAT(delivered, testing::Each(1));
}

TEST(HostThreads, PassOnAFailureAndStopAtACancel) {
  Budget budget;
  const auto failing = [](std::size_t index, Budget& /*own*/) -> host::Delivery {
    if (index == 7) throw std::domain_error("mine");
    return [] {};
  };
  EXPECT_THROW(host::run_jobs(20, 2, failing, budget), std::domain_error);
  Budget cancelled(stop_after_looks(2));
  const auto endless = [](std::size_t /*index*/, Budget& own) -> host::Delivery {
    for (;;) own.spend();
  };
  EXPECT_THROW(host::run_jobs(4, 2, endless, cancelled), OutOfReach);
}

}  // namespace
}  // namespace lastmove::test
