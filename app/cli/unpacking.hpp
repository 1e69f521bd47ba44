#pragma once

#include "app/window/window.hpp"
#include "base/temporary_folder.hpp"

// Unpacks a snapshot or a screenshot that is named on the command line. Its rules run only if the user has
// trusted them before, or if `trusts` is set.
namespace myxo {

// The unpacked scene is valid for as long as the returned folder lives. Other scenes are left as they are.
std::unique_ptr<TemporaryFolder> unpack_for_command(Scene& scene, bool trusts);
// If the rules need the user's consent, the window opens the scene `meanwhile` and asks.
void unpack_for_window(WindowOptions& options, bool trusts, const std::string& meanwhile);

}  // namespace myxo
