#include "ir/frame/frame.h"

namespace fabled {

std::vector<Id<FrameNode>> Frame::ChildrenOf(Id<FrameNode> node) const {
  std::vector<Id<FrameNode>> children;
  const size_t last = size_t{node.index} + nodes[node].descendants;
  for (size_t next = size_t{node.index} + 1; next <= last;) {
    children.emplace_back(next);
    next += size_t{nodes[children.back()].descendants} + 1;
    if (next > last + 1) throw BrokenProgram("a frame's node reaches past its parent");
  }
  return children;
}

}  // namespace fabled
