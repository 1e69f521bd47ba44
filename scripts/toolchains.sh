# shellcheck shell=bash disable=SC2154
# For the checks that take other versions of programs and libraries from conda-forge. Source common.sh first.

# Usage: fetch_packages NAME PACKAGES
# Installs them in build-checks/NAME, unless that was done before, and sets `prefix` to that folder.
fetch_packages() {
  prefix=$root/build-checks/$1
  [[ -f $prefix/complete ]] && return
  command -v micromamba >/dev/null || skip "micromamba is not on PATH"
  micromamba create -q -y -p "$prefix" --override-channels -c conda-forge "${@:2}" >&2 ||
    skip "${*:2} could not be fetched"
  touch "$prefix/complete"
}

# Usage: build_with_imgui VERSION
# Builds $prefix/bin/myxo with that ImGui and GLFW 3.4. Everything but the window comes from the usual build.
build_with_imgui() {
  fetch_packages "imgui-$1" "imgui=$1" glfw=3.4
  # Debian keeps the headers of the back ends in a folder of their own, and conda-forge does not.
  ln -sfn . "$prefix/include/backends"
  cmake --log-level=WARNING -S "$root" -B "$build_folder" "-DMYXO_OTHER_TOOLKIT=$prefix" >&2
  cmake --build "$build_folder" --target "myxo_imgui-$1" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" >&2
}

# Usage: run_tests FOLDER FILTER
# Runs those tests with the programs in that folder. GTEST_FILTER, if it is set, chooses others.
run_tests() {
  PATH=$1:$build_folder:$PATH "$build_folder/tests/myxo_tests" "--gtest_filter=${GTEST_FILTER:-$2}"
}
