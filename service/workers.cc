#include "service/workers.h"

#include <utility>

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

namespace wits::service {
namespace {

// Many, because every world that waits for one slow bake holds a thread.
constexpr size_t kMaxWaitThreads = 256;
constexpr size_t kMaxWriteThreads = 8;
constexpr size_t kMaxPackThreads = 2;

class PoolLoop final : public Parallel {
 public:
  void For(size_t count, absl::FunctionRef<void(size_t)> job) override {
    if (count <= 1) return Serial().For(count, job);
    // Without isolation a thread that waits for the loop could take up another world's whole step.
    tbb::this_task_arena::isolate([&] { tbb::parallel_for(size_t{0}, count, job); });
  }
};

}  // namespace

void GrowingPool::Run(Job job) {
  const std::lock_guard lock(mutex_);
  jobs_.push_back(std::move(job));
  if (jobs_.size() > idle_ && threads_.size() < max_threads_) {
    threads_.emplace_back([this](const std::stop_token& stop) { Work(stop); });
  }
  added_.notify_one();
}

void GrowingPool::Work(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (true) {
    ++idle_;
    if (!added_.wait(lock, stop, [this] { return !jobs_.empty(); })) return;
    --idle_;
    const Job job = std::move(jobs_.front());
    jobs_.pop_front();
    lock.unlock();
    job();
    lock.lock();
  }
}

struct Workers::Pools {
  // TBB counts a main thread that takes part, and ours do not.
  explicit Pools(int threads)
      : allowance(tbb::global_control::max_allowed_parallelism, threads + 1),
        steps(threads, /*reserved_for_masters=*/0) {}

  std::mutex mutex;
  std::condition_variable finished;
  size_t unfinished = 0;

  tbb::global_control allowance;
  tbb::task_arena steps;
  PoolLoop loop;
  GrowingPool waits{kMaxWaitThreads};
  GrowingPool writes{kMaxWriteThreads};
  GrowingPool packs{kMaxPackThreads};
};

Workers::Workers(int threads) : pools_(std::make_unique<Pools>(threads)) {}

Workers::~Workers() { AwaitIdle(); }

void Workers::AwaitIdle() {
  std::unique_lock lock(pools_->mutex);
  pools_->finished.wait(lock, [this] { return pools_->unfinished == 0; });
}

void Workers::Run(Lane lane, Job job) {
  Pools& pools = *pools_;
  {
    const std::lock_guard lock(pools.mutex);
    ++pools.unfinished;
  }
  // TBB calls its tasks as const, and the job must let go of what it holds before it counts as
  // done.
  struct Counted {
    void operator()() const {
      std::exchange(job, nullptr)();
      const std::lock_guard lock(pools.mutex);
      if (--pools.unfinished == 0) pools.finished.notify_all();
    }
    Pools& pools;
    mutable Job job;
  };
  Counted counted{pools, std::move(job)};
  if (lane == Lane::kStep) return pools.steps.enqueue(std::move(counted));
  if (lane == Lane::kPack) return pools.packs.Run(std::move(counted));
  (lane == Lane::kWait ? pools.waits : pools.writes).Run(std::move(counted));
}

Parallel& Workers::parallel() { return pools_->loop; }

void Turns::Add(Lane lane, Job job) {
  std::unique_lock lock(mutex_);
  queue_.push_back({lane, std::move(job)});
  if (queue_.size() > 1) return;
  lock.unlock();
  Start(lane);
}

void Turns::Start(Lane lane) {
  workers_.Run(lane, [self = shared_from_this()] { self->TakeTurn(); });
}

void Turns::TakeTurn() {
  std::unique_lock lock(mutex_);
  const Job job = std::move(queue_.front().job);
  lock.unlock();
  job();
  lock.lock();
  queue_.pop_front();
  const bool more = !queue_.empty();
  const Lane next = more ? queue_.front().lane : Lane::kStep;
  lock.unlock();
  if (more) Start(next);
}

bool SleepUnlessStopped(const std::stop_token& stop, std::chrono::duration<double> time) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  return !std::condition_variable_any().wait_for(lock, stop, time,
                                                 [&stop] { return stop.stop_requested(); });
}

std::jthread Every(std::chrono::duration<double> pause, Job chore) {
  return std::jthread([pause, chore = std::move(chore)](const std::stop_token& stop) {
    while (SleepUnlessStopped(stop, pause)) chore();
  });
}

}  // namespace wits::service
