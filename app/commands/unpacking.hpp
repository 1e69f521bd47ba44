#pragma once

#include "app/window/window.hpp"
#include "base/temporary_folder.hpp"

// Snapshots and screenshots that are named on the command line. Their rules run only if they are trusted,
// or if `trusts` says so.
namespace myxo {

// The scene is good for as long as the returned folder lives. Any other scene stays as it is.
std::unique_ptr<TemporaryFolder> unpack_for_command(Scene& scene, bool trusts);
// Where the user must be asked, the window opens `meanwhile` and asks.
void unpack_for_window(WindowOptions& options, bool trusts, const std::string& meanwhile);

}  // namespace myxo
