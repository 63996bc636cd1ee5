#include "backend/envelope/compression.h"

#include <zstd.h>

#include <cstring>
#include <vector>

#include "ir/base/id.h"
#include "ir/base/parallel.h"
#include "ir/base/text.h"

namespace fabled::bundle {
namespace {

constexpr size_t kFrameContent = size_t{4} << 20;
constexpr int kZstdLevel = 9;

// What the frames say that they hold, so that a false size is refused before any room is taken.
size_t SizeInFrames(std::string_view body) {
  size_t total = 0;
  while (!body.empty()) {
    const size_t frame = ZSTD_findFrameCompressedSize(body.data(), body.size());
    const uint64_t content = ZSTD_getFrameContentSize(body.data(), body.size());
    if (ZSTD_isError(frame) != 0 || content > kLargestContent) {
      throw BrokenProgram("its compressed body is malformed");
    }
    total += content;
    body.remove_prefix(frame);
  }
  return total;
}

}  // namespace

BundleBytes Compress(std::string_view content, int jobs) {
  const size_t room = ZSTD_compressBound(std::min(kFrameContent, content.size()));
  std::vector<size_t> sizes((content.size() + kFrameContent - 1) / kFrameContent);
  BundleBytes bytes(sizes.size() * room);
  ParallelFor(jobs, sizes.size(), [&](size_t i, int) {
    const std::string_view part = content.substr(i * kFrameContent, kFrameContent);
    sizes[i] = ZSTD_compress(bytes.body() + i * room, room, part.data(), part.size(), kZstdLevel);
    if (ZSTD_isError(sizes[i]) != 0) {
      throw std::runtime_error(Cat("zstd failed: ", ZSTD_getErrorName(sizes[i])));
    }
  });
  size_t end = 0;
  for (size_t i = 0; i < sizes.size(); ++i) {
    std::memmove(bytes.body() + end, bytes.body() + i * room, sizes[i]);
    end += sizes[i];
  }
  bytes.ShrinkBody(end);
  return bytes;
}

BundleBytes Decompress(std::string_view body, size_t content_size) {
  if (SizeInFrames(body) != content_size) {
    throw BrokenProgram("its compressed body does not hold the size that it declares");
  }
  BundleBytes content(content_size);
  if (ZSTD_decompress(content.body(), content_size, body.data(), body.size()) != content_size) {
    throw BrokenProgram("its compressed body is malformed");
  }
  return content;
}

}  // namespace fabled::bundle
