#include "service/store/store.h"

namespace wits::service {

absl::StatusOr<std::shared_ptr<Store>> OpenStore(const std::string& url,
                                                 const std::filesystem::path& data,
                                                 Seconds timeout) {
  if (url == "sqlite") return SqliteStore(data / "wits.db");
  if (url == "memory") return MemoryStore();
  if (url.starts_with("redis://")) return RedisStore(url, timeout);
  // The text is not repeated, since it may hold a password.
  return absl::InvalidArgumentError(
      url.starts_with("rediss://")
          ? "--store: Redis over TLS is not supported; use redis:// through a TLS tunnel"
          : "--store: expected sqlite, memory or redis://HOST:PORT");
}

}  // namespace wits::service
