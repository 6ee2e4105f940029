#include "pack/reference/reference.h"

#include <iostream>
#include <memory>

#include "cli/verb.h"

namespace wits::cli {
namespace {

const RegisterVerb kReference([] {
  auto schema = std::make_shared<bool>(false);
  return Verb{.name = "reference",
              .summary = "Print every key and input of a pack, as Markdown",
              .flags = {{"--schema", "Print a JSON Schema for editors instead", schema.get()}},
              .run = [schema] {
                std::cout << (*schema ? pack::JsonSchema() : pack::ReferencePage());
                return kSuccess;
              }};
});

}  // namespace
}  // namespace wits::cli
