#include "compute/scan.hpp"

namespace myxo {

Scan::Scan(Device& device) : device_(device) {
  const Program program = device.compile("compute/scan.cl");
  sum_chunks_ = program.kernel("sum_chunks");
  scan_chunks_ = program.kernel("scan_chunks");
}

void Scan::scan_level(Buffer& values, std::uint32_t count, std::size_t level) {
  // One work item scans a short list sooner than two more kernels could start.
  const std::uint32_t chunk = count <= 128 ? 128 : 16;
  const std::uint32_t chunks = (count + chunk - 1) / chunk;
  Buffer& sums = sums_.at(level);
  if (chunks > 1) {
    device_.reserve(sums, chunks * sizeof(std::uint32_t));
    sum_chunks_.launch(Range::line(chunks), values, sums, count, chunk);
    scan_level(sums, chunks, level + 1);
  }
  scan_chunks_.launch(Range::line(chunks), values, sums, count, chunk);
}

}  // namespace myxo
