#pragma once

#include "sim/agents/engine/world.hpp"
#include "sim/interfaces/statistics.hpp"

namespace myxo::agents {

// The measures, histograms of the fields and layers, and one agent that is kept in sight.
class AgentStatistics final : public Statistics {
 public:
  // `world` may be replaced at any time.
  AgentStatistics(Device& device, const Model& model, const std::unique_ptr<World>& world)
      : device_(device), model_(model), world_(world) {}

  // All of them, or only those that come with the one that is named. Without `runs_rules`, the model's own
  // have no value.
  std::vector<Measure> measures(std::string_view name = {}, bool runs_rules = true);
  std::vector<std::string> measure_names();
  std::optional<double> measure(const std::string& name) override;

  std::vector<std::string> histogram_names() const override;
  Histogram histogram(const std::string& name) override;

  void track_nearest(glm::dvec2 place, double reach) override;
  void stop_tracking() override;
  std::optional<AgentView> tracked() override;

 private:
  template <class... Values>
  std::vector<std::uint32_t> search(const char* kernel, const Population& population,
                                    const Values&... values);
  std::optional<Body> find_tracked(Population& population);

  Device& device_;
  const Model& model_;
  const std::unique_ptr<World>& world_;
  std::optional<AgentTag> tag_;
  std::uint32_t slot_ = UINT32_MAX;  // Where it was stored when it was last seen.
  Buffer found_;
};

}  // namespace myxo::agents
