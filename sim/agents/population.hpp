#pragma once

#include "compute/scan.hpp"
#include "sim/agents/pass.h"
#include "sim/fields/ground.hpp"

namespace myxo {

constexpr std::uint32_t most_agents = 2'000'000'000;

// A breed's agents in host memory.
struct Agents {
  std::vector<Body> bodies;
  std::vector<std::uint32_t> state;  // Each agent's words, one agent after another.
};

// The agents of one breed. They are stored in no particular order, and keep their ids when it changes.
class Population {
 public:
  // New agents start with `first_state`.
  Population(Device& device, const Ground& ground, const std::vector<std::uint32_t>& first_state);

  static std::vector<std::uint64_t> buffer_sizes(std::uint64_t count, std::size_t words, Size world);

  std::uint32_t count() const { return count_; }
  const Buffer& bodies() const { return bodies_; }
  const Buffer& state() const { return state_; }
  // Lasts until the next sort.
  const Buffer& claims() const { return spare_bodies_; }

  // Adds `pass.count` agents at random, stored from `pass.first`, which must be the present count.
  void create(const Pass& pass);
  void gather_in(const Capsule& stroke, const Pass& pass);
  void erase(const Capsule& stroke);
  void sort() { sort_without({}); }

  void count_heads(const Buffer& heads) const;
  void judge_claims(const Buffer& bids) const;
  std::uint64_t hash(Tallier& tallier) const;

  Agents read() const;
  void replace(const Agents& agents);

 private:
  void reserve(std::uint64_t count);
  std::uint32_t sort_without(const Capsule& eraser);

  Device& device_;
  const Ground& ground_;
  std::uint32_t words_;
  std::uint32_t count_ = 0;
  std::uint32_t next_id_ = 0;
  Buffer first_state_;
  Buffer bodies_;
  Buffer state_;
  Buffer spare_bodies_;
  Buffer spare_state_;
  Buffer tiles_;

  Scan scan_;
  Program program_;
  Kernel create_ = program_.kernel("create_agents");
  Kernel gather_ = program_.kernel("gather_in_stroke");
  Kernel count_tiles_ = program_.kernel("count_tiles");
  Kernel deal_ = program_.kernel("deal_to_tiles");
  Kernel count_heads_ = program_.kernel("count_heads");
  Kernel judge_ = program_.kernel("judge_claims");
  Kernel hash_ = program_.kernel("hash_agents");
};

}  // namespace myxo
