#include "app/window/view/capture.hpp"

#include <algorithm>
#include <utility>

#include "app/live/trust.hpp"
#include "app/window/toolkit/output_names.hpp"
#include "render/caption.hpp"
#include "render/frame_queue.hpp"
#include "sim/files/picture.hpp"
#include "studio/saving/saved_scene.hpp"

namespace myxo {
namespace {

// A frame is repeated for at most this many seconds, so that an encoder that falls behind is not given ever
// more to do.
constexpr double longest_repeat = 1;

}  // namespace

Capture::Capture(Device& device, OpenScene& scene, Viewport& viewport)
    : device_(device), scene_(scene), viewport_(viewport) {}

Capture::~Capture() = default;

void Capture::take_screenshot() {
  scene_.messages().attempt([&] {
    const Path file = unused_name(".png");
    write_colour_png(file, viewport_.frame().size(), viewport_.frame().read());
    trust_running_rules(scene_.simulation());
    embed_scene_in_png(scene_.simulation(), file);
    scene_.messages().confirm("Saved " + where_saved(file));
  });
}

void Capture::toggle_recording() {
  scene_.messages().attempt([&] { is_recording() ? finish() : start(); });
}

double Capture::clip_seconds() const {
  return static_cast<double>(frames_) / clip_.value_or(settings_).rate();
}

void Capture::record_frame() {
  if (is_recording() && !scene_.messages().attempt([&] { add_due_frames(); })) queue_.reset();
}

void Capture::finish() {
  if (!is_recording()) return;
  const std::unique_ptr<FrameQueue> queue = std::move(queue_);
  if (frames_ == 0) return scene_.messages().tell(queue->cut_short());
  queue->finish();
  if (clip_) scene_.messages().confirm("Saved " + where_saved(file_));
}

void Capture::start() {
  file_ = unused_name(settings_.extension());
  record_into(open_recorder(file_, settings_.resolution(viewport_.frame().size()), settings_.rate(), false));
  clip_ = settings_;
}

void Capture::record_into(std::unique_ptr<Recorder> recorder) {
  size_ = settings_.resolution(viewport_.frame().size());
  queue_ = std::make_unique<FrameQueue>(device_, size_, std::move(recorder));
  clip_.reset();
  frames_ = 0;
  frames_owed_ = 1;
  counted_until_ = now();
}

void Capture::count_time() {
  const double time = now();
  const double passed = time - std::exchange(counted_until_, time);
  frames_owed_ =
      clip_ ? std::min(frames_owed_ + (passed * clip_->rate()), longest_repeat * clip_->rate()) : 1;
}

void Capture::add_due_frames() {
  count_time();
  // The viewport takes the clip's size a frame after the clip begins.
  const gl::PixelBuffer& frame = viewport_.frame();
  if (frame.size() != size_ || frame.on_device().empty()) return;
  // The window never waits for the encoder. A video keeps time by repeating the next frame that has room.
  if (!queue_->has_room() || frames_owed_ < 1) return;
  const int due = static_cast<int>(frames_owed_);
  frames_owed_ -= due;
  const int copies = clip_ && clip_->format == FilmSettings::Format::pictures ? 1 : due;
  queue_->add(frame.on_device(), clip_ && clip_->caption ? step_caption(scene_.simulation()) : "", copies);
  frames_ += copies;
}

}  // namespace myxo
