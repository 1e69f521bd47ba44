#pragma once

#include "sim/agents/formats/catalogue.hpp"
#include "sim/agents/formats/creature_stamp.hpp"
#include "sim/agents/look/look.hpp"
#include "sim/agents/look/stamp_preview.hpp"

namespace myxo::agents {

// Copies, pastes and stamps the creatures of a model that takes them.
class CreatureClipboard final : public Clipboard {
 public:
  CreatureClipboard(Device& device, std::shared_ptr<const Catalogue> catalogue, const Parameters& parameters,
                    const std::unique_ptr<World>& world, Look& look)
      : catalogue_(std::move(catalogue)),
        parameters_(parameters),
        world_(world),
        look_(look),
        preview_(device) {}

  std::string copy() override;
  std::string paste(std::string text, const Place& place) override;
  bool takes_stamps() const override { return !parameters_.get<Size>("world.size").is_3d(); }
  bool has_stamp() const override { return stamp_ != nullptr; }
  void turn() override { stamp_->turn(); }
  void flip() override { stamp_->flip(); }
  void aim(std::optional<glm::dvec2> place) override { aim_ = place; }
  std::string stamp_text() const override;
  void stamp(const std::string& text, glm::dvec2 place) override;

  const CatalogueEntry* stamp_entry() const override { return stamp_ ? &stamp_->creature() : nullptr; }
  Parameters* stamp_settings() override { return stamp_ ? &stamp_->settings() : nullptr; }
  std::vector<std::pair<std::string, std::string>> values_for_stamp() const override;

  std::vector<const CatalogueEntry*> catalogue() const override;
  Picture thumbnail(const std::string& id) const override;
  std::string pick(const std::string& id) override;

  void paint_preview(const Canvas& canvas);

 private:
  void require_flat_world() const;
  std::string make_stamp(const Creature& creature);

  std::shared_ptr<const Catalogue> catalogue_;
  const Parameters& parameters_;
  const std::unique_ptr<World>& world_;
  Look& look_;
  StampPreview preview_;
  std::unique_ptr<CreatureStamp> stamp_;
  std::optional<glm::dvec2> aim_;
};

}  // namespace myxo::agents
