#include "nav/terrain_cache.h"

#include <algorithm>
#include <deque>
#include <future>
#include <map>
#include <mutex>
#include <string>
#include <thread>

namespace wits::nav {
namespace {

constexpr size_t kKeptUnused = 4;

using Result = absl::StatusOr<std::shared_ptr<const Terrain>>;

}  // namespace

struct TerrainCache::Data {
  struct Bake {
    std::shared_future<Result> result;
    std::thread::id baker;
  };

  void Keep(const std::shared_ptr<const Terrain>& terrain) {
    std::erase(recent, terrain);
    recent.push_front(terrain);
    if (recent.size() > kKeptUnused) recent.pop_back();
  }

  std::mutex mutex;
  std::map<std::string, std::weak_ptr<const Terrain>> baked;
  std::map<std::string, Bake> baking;
  std::deque<std::shared_ptr<const Terrain>> recent;
};

TerrainCache::TerrainCache() : data_(std::make_unique<Data>()) {}
TerrainCache::~TerrainCache() = default;

Result TerrainCache::Get(const Level& level, const BakeSettings& settings, Parallel& parallel) {
  const std::string hash = BakeHash(level, settings);
  std::unique_lock lock(data_->mutex);
  if (const auto found = data_->baked.find(hash); found != data_->baked.end()) {
    if (std::shared_ptr<const Terrain> terrain = found->second.lock()) {
      data_->Keep(terrain);
      return terrain;
    }
  }
  if (const auto found = data_->baking.find(hash); found != data_->baking.end()) {
    const Data::Bake bake = found->second;
    lock.unlock();
    // A pool that steals work can bring the baker itself back here, and it must not wait.
    if (bake.baker == std::this_thread::get_id()) return Terrain::Bake(level, settings);
    return bake.result.get();
  }
  std::promise<Result> promise;
  data_->baking[hash] = {promise.get_future().share(), std::this_thread::get_id()};
  lock.unlock();
  Result result = Terrain::Bake(level, settings, parallel);
  promise.set_value(result);

  lock.lock();
  data_->baking.erase(hash);
  if (result.ok()) {
    data_->Keep(*result);
    std::erase_if(data_->baked, [](const auto& entry) { return entry.second.expired(); });
    data_->baked[hash] = *result;
  }
  return result;
}

}  // namespace wits::nav
