#include "pack/document/mistakes.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace wits::document {
namespace {

std::string FileOf(const Place& place) { return place.source == nullptr ? "" : place.source->name; }

template <typename Notes>
std::vector<std::string> Lines(const Notes& notes, const char* label) {
  std::vector<std::string> lines;
  lines.reserve(notes.size());
  for (const auto& [file, line, column, message] : notes) {
    lines.push_back(absl::StrCat(file, ":", line, ":", column, ": ", label, message));
  }
  return lines;
}

}  // namespace

void Mistakes::Add(const Place& place, std::string message) {
  if (!full()) errors_.emplace(FileOf(place), place.line, place.column, std::move(message));
}

void Mistakes::Warn(const Place& place, std::string message) {
  if (warnings_.size() >= kMost) return;
  warnings_.emplace(FileOf(place), place.line, place.column, std::move(message));
}

absl::Status Mistakes::ToStatus() const {
  if (empty()) return absl::OkStatus();
  std::string text = absl::StrJoin(Lines(errors_, ""), "\n");
  if (full()) absl::StrAppend(&text, "\nstopped after ", kMost, " mistakes");
  return absl::InvalidArgumentError(text);
}

std::vector<std::string> Mistakes::Warnings() const { return Lines(warnings_, "warning: "); }

}  // namespace wits::document
