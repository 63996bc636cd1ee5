#pragma once

#include "ir/diagnostics/scope.h"
#include "ir/story/world.h"

namespace fabled {

// Reports a place or person that the world lacks. Their ids are numbered, so "p9" is no slip for
// "p8": an author is helped by the names behind the ids, and often wrote one of those.
class UnknownIdReporter {
 public:
  UnknownIdReporter(const World& world, Diagnostics& diagnostics)
      : world_(world), diagnostics_(diagnostics) {}

  // Each does nothing if the scope is incomplete.
  void ReportPlace(const Scope<WorldPlace>& places, std::string_view written, const Site& site);
  void ReportPerson(const Scope<WorldPerson>& people, std::string_view written, const Site& site);

 private:
  void Index();
  // Null if the diagnostic says what was meant, and needs no more help.
  Diagnostic* Report(const UntypedScope& scope, const NameMap<std::string_view>& ids_by_name,
                     std::string_view noun, std::string_view written, const Site& site);

  const World& world_;
  Diagnostics& diagnostics_;
  // Filled at the first report.
  bool indexed_ = false;
  NameMap<std::string_view> place_ids_;   // By name.
  NameMap<std::string_view> person_ids_;  // By name.
  NameMap<const WorldPerson*> people_;    // By id, whatever cast they are in.
  NameMap<std::string> casts_;            // By place, as a list for a message.
  std::string some_places_;
};

}  // namespace fabled
