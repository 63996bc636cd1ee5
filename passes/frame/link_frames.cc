#include <algorithm>

#include "ir/frame/frame.h"
#include "passes/frame/frame_passes.h"

namespace fabled {
namespace {

struct FrameLister {
  const Framework* framework;
  const FrameListing* listing;
};

// Whether a listing that has been reported may have been meant for a frame that seems unlisted.
bool ListsInDoubt(const Framework& framework) {
  return !framework.known.frames ||
         std::ranges::any_of(framework.frames.rows(),
                             [](const FrameListing& listing) { return !listing.source.id; });
}

class FrameLinker {
 public:
  FrameLinker(PassContext& context, const Scope<Framework>& ids)
      : frameworks_(context.program.frameworks), ids_(ids), diagnostics_(context.diagnostics) {
    for (const Framework& framework : frameworks_) in_doubt_.push_back(ListsInDoubt(framework));
  }

  void LinkUnlisted(Frame& frame) {
    if (!ids_.Resolve(frame.framework, diagnostics_) || in_doubt_[frame.framework.id.index]) return;
    const Framework& framework = frameworks_[frame.framework.id];
    diagnostics_
        .Report(Code::kFrameUnused, frame.framework.at,
                "no framework lists this frame, so it is never shown")
        .Note(At(framework.at)["id"], QuoteFramework(framework), " is declared here")
        .Help("add {\"id\": ..., \"source\": ", Quote(frame.path), "} to its \"frames\"");
  }

  void LinkListed(Frame& frame, const std::vector<FrameLister>& listers) {
    Ref<Framework>& named = frame.framework;
    // A framework whose id has been reported may be the one that is named.
    const auto agrees = [&](const FrameLister& lister) {
      const Framework& framework = *lister.framework;
      return !named.given() || framework.id == named.name || framework.id.empty() ||
             framework.repeated;
    };
    const auto owner = std::ranges::find_if(listers, agrees);
    const auto stranger = std::ranges::find_if_not(listers, agrees);
    if (stranger != listers.end()) ReportMismatch(named, *stranger, owner != listers.end());
    if (owner != listers.end()) {
      named.id = frameworks_.IdOf(*owner->framework);
    } else if (!ids_.Find(named.name) && ids_.complete()) {
      // Had it named another framework, either the listing or the name could be the mistake.
      named.id = frameworks_.IdOf(*stranger->framework);
    }
  }

 private:
  void ReportMismatch(const Ref<Framework>& named, const FrameLister& lister, bool has_owner) {
    const std::string_view id = lister.framework->id;
    Diagnostic& mismatch =
        diagnostics_
            .Report(Code::kFrameFrameworkMismatch, named.at, "this frame is for ",
                    Quote(named.name), ", but ", Quote(id), " lists it")
            .Note(lister.listing->source.at, "listed here");
    if (has_owner) {
      mismatch.Help("a frame belongs to one framework: give ", Quote(id), " a frame of its own");
    } else {
      mismatch.Suggest(named.at, named.name, id);
    }
  }

  const Table<Framework>& frameworks_;
  const Scope<Framework>& ids_;
  Diagnostics& diagnostics_;
  std::vector<bool> in_doubt_;
};

}  // namespace

void LinkFrames(PassContext& context, const FrameworkNames& names) {
  Table<Frame>& frames = context.program.frames;
  std::vector<std::vector<FrameLister>> listers(frames.size());
  for (const Framework& framework : context.program.frameworks) {
    for (const FrameListing& listing : framework.frames) {
      if (listing.frame) listers[listing.frame.index].push_back({&framework, &listing});
    }
  }
  FrameLinker linker(context, names.frameworks);
  for (const Id<Frame> id : frames.ids()) {
    if (listers[id.index].empty()) {
      linker.LinkUnlisted(frames[id]);
    } else {
      linker.LinkListed(frames[id], listers[id.index]);
    }
  }
}

}  // namespace fabled
