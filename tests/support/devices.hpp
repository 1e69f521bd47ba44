#pragma once

#include <gtest/gtest.h>

#include <string>

#include "compute/device.hpp"

namespace myxo::test {

// The CPU through OpenCL, which the tests cannot do without: this throws if there is none.
Device& cpu_device();

// A test that runs once on each kind of device, and is skipped for the kinds that this machine lacks.
// Tests share one Device of each kind, so a program is compiled only once in a process.
class OnEachDevice : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override;

  Device& device() { return *device_; }
  // Another Device on the same hardware, for a test that destroys it.
  static Device open_private_device();

 private:
  Device* device_ = nullptr;
};

}  // namespace myxo::test

// Declares a suite for TEST_P, whose tests are then named Each/Suite.Test/cpu, /cuda and /opencl_gpu.
#define MYXO_ON_EACH_DEVICE(Suite)                                                    \
  class Suite : public ::myxo::test::OnEachDevice {};                                 \
  INSTANTIATE_TEST_SUITE_P(Each, Suite, testing::Values("cpu", "cuda", "opencl_gpu"), \
                           [](const auto& instance) { return instance.param; })
