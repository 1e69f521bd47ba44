#pragma once

#include "compute/backend.hpp"

namespace myxo {

class BatchQueue;

// A back end that adds what it is asked to do to the list of one member of a batch.
std::unique_ptr<backend::Driver> make_member_driver(std::shared_ptr<BatchQueue> queue, std::size_t member);

}  // namespace myxo
