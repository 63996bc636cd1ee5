// Opening a bundle and reading one preset, beside parsing the JSON that the bundle was built from:
//   bundle_bench REPO BUNDLE
// Prints medians as one line of JSON. The JSON is in memory before its clock starts, and is parsed
// in place by RapidJSON on one core, so the baseline is as fast as parsing gets.

#include <fabled/bundle.h>
#include <rapidjson/document.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

namespace {

namespace reader = fabled::reader;

constexpr int kSlowRuns = 5;
constexpr int kQuickRuns = 101;

template <typename Work>
double Milliseconds(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

template <typename Measure>
double Median(int runs, Measure measure) {
  std::vector<double> times(runs);
  std::ranges::generate(times, measure);
  std::ranges::sort(times);
  return times[runs / 2];
}

std::vector<std::string> ReadJsonFiles(const std::string& repo) {
  std::vector<std::string> texts;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(repo)) {
    if (entry.path().extension() != ".json") continue;
    std::ostringstream text;
    text << std::ifstream(entry.path()).rdbuf();
    texts.push_back(text.str());
  }
  return texts;
}

// The texts are a copy, since parsing in place spoils them.
double ParseMilliseconds(std::vector<std::string> texts) {
  return Milliseconds([&] {
    for (std::string& text : texts) {
      if (rapidjson::Document().ParseInsitu(text.data()).HasParseError()) {
        throw std::runtime_error("a file of the repo is not strict JSON");
      }
    }
  });
}

struct Wanted {
  std::string framework;
  std::string preset;
  std::vector<std::string> fields;
};

// The middle preset of the last framework that has any.
Wanted PickPreset(const reader::Bundle& bundle) {
  const auto* frameworks = bundle.root().frameworks();
  for (size_t i = flatbuffers::VectorLength(frameworks); i-- > 0;) {
    const fabled::fb::Framework& framework = *frameworks->Get(i);
    if (framework.presets() == nullptr || framework.fields() == nullptr) continue;
    Wanted wanted = {framework.id()->str(),
                     framework.presets()->Get(framework.presets()->size() / 2)->id()->str()};
    for (const auto* field : *framework.fields()) wanted.fields.push_back(field->name()->str());
    return wanted;
  }
  throw std::runtime_error("the bundle has no preset");
}

// Maps the file, reads every field of the preset, and unmaps it.
void OpenAndRead(const std::string& path, const Wanted& wanted) {
  const reader::Bundle bundle = reader::Bundle::OpenTrusted(path);
  const reader::PresetView preset = bundle.FindPreset(wanted.framework, wanted.preset).value();
  const auto is_given = [&](const std::string& field) { return preset.Field(field).index() > 0; };
  if (std::ranges::count_if(wanted.fields, is_given) == 0) {
    throw std::runtime_error("the preset has no fields");
  }
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 3) throw std::runtime_error("usage: bundle_bench REPO BUNDLE");
  const std::string path = argv[2];
  const Wanted wanted = PickPreset(reader::Bundle::Open(path));
  const std::vector<std::string> texts = ReadJsonFiles(argv[1]);
  const auto median = [](int runs, auto work) {
    return Median(runs, [&] { return Milliseconds(work); });
  };

  const double parse = Median(kSlowRuns, [&] { return ParseMilliseconds(texts); });
  const double open = median(kQuickRuns, [&] { OpenAndRead(path, wanted); });
  const double digest =
      median(kSlowRuns, [&] { reader::Bundle::OpenTrusted(path).CheckDigestAndSignature(); });
  const double structure =
      median(kSlowRuns, [&] { reader::Bundle::OpenTrusted(path).CheckStructure(); });
  std::cout << R"({"parse_ms": )" << parse << R"(, "open_and_read_ms": )" << open
            << R"(, "open_over_parse": )" << open / parse << R"(, "digest_ms": )" << digest
            << R"(, "structure_ms": )" << structure << "}\n";
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << "\n";
  return 2;
}
