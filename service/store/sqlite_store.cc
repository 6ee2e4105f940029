#include <map>
#include <mutex>
#include <string_view>
#include <system_error>

#include <sqlite3.h>

#include "absl/strings/str_cat.h"
#include "base/status.h"
#include "service/store/store.h"

namespace wits::service {
namespace {

constexpr int kBusyMilliseconds = 2000;

// Values have a table of their own, so that putting off a large one's expiry does not rewrite it.
constexpr char kSchema[] = R"(
  PRAGMA journal_mode = WAL;
  PRAGMA synchronous = FULL;
  PRAGMA journal_size_limit = 67108864;
  PRAGMA foreign_keys = ON;
  CREATE TABLE IF NOT EXISTS keys (key TEXT PRIMARY KEY, expires_ms INTEGER NOT NULL) WITHOUT ROWID;
  CREATE INDEX IF NOT EXISTS keys_by_expiry ON keys (expires_ms);
  CREATE TABLE IF NOT EXISTS vals (
    key TEXT PRIMARY KEY REFERENCES keys ON DELETE CASCADE, value BLOB NOT NULL);
)";

int64_t CalendarMs(Seconds from_now = {}) {
  return static_cast<int64_t>((std::chrono::system_clock::now().time_since_epoch() + from_now) /
                              std::chrono::milliseconds(1));
}

class Sqlite final : public Store {
 public:
  explicit Sqlite(std::string path) : path_(std::move(path)) {}
  Sqlite(const Sqlite&) = delete;
  Sqlite& operator=(const Sqlite&) = delete;

  ~Sqlite() override {
    for (const auto& [sql, statement] : statements_) sqlite3_finalize(statement);
    sqlite3_close(database_);
  }

  absl::Status Open() {
    const int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX;
    if (sqlite3_open_v2(path_.c_str(), &database_, flags, nullptr) != SQLITE_OK) return Error();
    sqlite3_busy_timeout(database_, kBusyMilliseconds);
    const bool made = sqlite3_exec(database_, kSchema, nullptr, nullptr, nullptr) == SQLITE_OK;
    return made ? absl::OkStatus() : Error();
  }

  absl::StatusOr<std::string> Get(const std::string& key) override {
    const std::lock_guard lock(mutex_);
    return Value(key);
  }

  absl::StatusOr<Outcome> Commit(const Transaction& transaction) override {
    const std::lock_guard lock(mutex_);
    absl::StatusOr<Outcome> outcome = Attempt(transaction);
    if (sqlite3_get_autocommit(database_) == 0) Run("ROLLBACK").IgnoreError();
    return outcome;
  }

  void Sweep() override {
    const std::lock_guard lock(mutex_);
    Run("DELETE FROM keys WHERE key IN (SELECT key FROM keys WHERE expires_ms <= ?2 LIMIT 500)", "",
        CalendarMs())
        .IgnoreError();
  }

  std::string name() const override { return path_ == ":memory:" ? "memory" : path_; }

 private:
  absl::StatusOr<std::string> Value(const std::string& key) {
    std::string value;
    WITS_RETURN_IF_ERROR(
        Run("SELECT value FROM keys JOIN vals USING (key) WHERE key = ?1 AND expires_ms > ?2", key,
            CalendarMs(), "", &value));
    return value;
  }

  absl::StatusOr<Outcome> Attempt(const Transaction& transaction) {
    WITS_RETURN_IF_ERROR(Run("BEGIN IMMEDIATE"));
    WITS_ASSIGN_OR_RETURN(const std::string held, Value(transaction.key));
    if (held != transaction.expected) return Outcome();
    const int64_t expiry = CalendarMs(transaction.keep);
    for (size_t i = 0; i < transaction.needs.size(); ++i) {
      WITS_RETURN_IF_ERROR(Extend(transaction.needs[i], expiry));
      if (sqlite3_changes(database_) == 0) return Outcome{.missing = i};
    }
    for (const std::string& key : transaction.extends) WITS_RETURN_IF_ERROR(Extend(key, expiry));
    for (const std::string& key : transaction.erases) WITS_RETURN_IF_ERROR(Erase(key));
    for (const auto& [key, value] : transaction.puts) WITS_RETURN_IF_ERROR(Put(key, value, expiry));
    WITS_RETURN_IF_ERROR(Erase(transaction.key));
    if (!transaction.value.empty()) {
      WITS_RETURN_IF_ERROR(Put(transaction.key, transaction.value, expiry));
    }
    WITS_RETURN_IF_ERROR(Run("COMMIT"));
    return Outcome{.committed = true};
  }

  absl::Status Extend(const std::string& key, int64_t expiry) {
    return Run("UPDATE keys SET expires_ms = max(expires_ms, ?2) WHERE key = ?1", key, expiry);
  }

  absl::Status Erase(const std::string& key) { return Run("DELETE FROM keys WHERE key = ?1", key); }

  absl::Status Put(const std::string& key, const std::string& value, int64_t expiry) {
    WITS_RETURN_IF_ERROR(
        Run("INSERT INTO keys VALUES (?1, ?2) "
            "ON CONFLICT DO UPDATE SET expires_ms = max(expires_ms, ?2)",
            key, expiry));
    return Run("INSERT OR REPLACE INTO vals VALUES (?1, ?3)", key, 0, value);
  }

  // `sql` is a literal, whose ?1, ?2 and ?3 are the next three arguments.
  absl::Status Run(const char* sql, std::string_view key = "", int64_t time = 0,
                   std::string_view value = "", std::string* result = nullptr) {
    sqlite3_stmt*& statement = statements_[sql];
    if (statement == nullptr &&
        sqlite3_prepare_v2(database_, sql, -1, &statement, nullptr) != SQLITE_OK) {
      return Error();
    }
    const int count = sqlite3_bind_parameter_count(statement);
    if (count >= 1) sqlite3_bind_text64(statement, 1, key.data(), key.size(), nullptr, SQLITE_UTF8);
    if (count >= 2) sqlite3_bind_int64(statement, 2, time);
    int code = count >= 3 ? sqlite3_bind_blob64(statement, 3, value.data(), value.size(), nullptr)
                          : SQLITE_OK;
    if (code == SQLITE_OK) code = sqlite3_step(statement);
    if (code == SQLITE_ROW && result != nullptr) {
      if (const void* bytes = sqlite3_column_blob(statement, 0)) {
        result->assign(static_cast<const char*>(bytes), sqlite3_column_bytes(statement, 0));
      }
    }
    absl::Status status = code == SQLITE_ROW || code == SQLITE_DONE ? absl::OkStatus() : Error();
    sqlite3_reset(statement);
    sqlite3_clear_bindings(statement);
    return status;
  }

  absl::Status Error() const {
    return absl::UnavailableError(
        absl::StrCat("the store ", name(), ": ", sqlite3_errmsg(database_)));
  }

  const std::string path_;
  std::mutex mutex_;
  sqlite3* database_ = nullptr;
  std::map<const char*, sqlite3_stmt*> statements_;
};

absl::StatusOr<std::shared_ptr<Store>> OpenSqlite(std::string path) {
  auto store = std::make_shared<Sqlite>(std::move(path));
  WITS_RETURN_IF_ERROR(store->Open());
  return store;
}

}  // namespace

std::shared_ptr<Store> MemoryStore() { return OpenSqlite(":memory:").value(); }

absl::StatusOr<std::shared_ptr<Store>> SqliteStore(const std::filesystem::path& file) {
  std::error_code error;
  const std::filesystem::path whole = std::filesystem::absolute(file, error);
  if (!error) std::filesystem::create_directories(whole.parent_path(), error);
  if (!error) return OpenSqlite(whole.string());
  return absl::UnavailableError(
      absl::StrCat("--data: cannot make ", file.parent_path().string(), ": ", error.message()));
}

}  // namespace wits::service
