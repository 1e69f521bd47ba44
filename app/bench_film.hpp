#pragma once

#include "app/benchmarks.hpp"
#include "app/json.hpp"
#include "compute/device.hpp"

namespace myxo {

// Both take one step a frame, and bring every frame to host memory as a recording does, but encode nothing.

// The way of `myxo record`.
Json bench_film(Device& device, const Benchmark& benchmark, Size resolution);
// The real window, first without a recording and then with one.
Json bench_live_recording(Device& device, const Benchmark& benchmark, Size window, Size resolution);

}  // namespace myxo
