#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ir/base/record.h"
#include "ir/source/site.h"

namespace fabled {

// A TypeScript file that went into the bundle.
struct RuleSource {
  FileId file;
  std::string path;
  std::string text;     // Decoded, with its line ends as they are.
  bool broken = false;  // It, or something that it imports, has been reported.
};

// All of a repo's rules, as one script.
struct RuleBundle {
  // Sets `global_name` to an object that maps each rule file's path to a function, which loads that
  // file and returns its exports.
  std::string_view code;
  std::string_view global_name;
  std::string_view esbuild_version;
  FABLED_RECORD(RuleBundle, code, global_name, esbuild_version)

  std::vector<RuleSource> sources;  // By path.
  // The source map: its segments, and for each of its sources an index into `sources`, or -1.
  std::string_view mappings;
  std::vector<int32_t> mapped_sources;
};

}  // namespace fabled
