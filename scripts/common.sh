# shellcheck shell=bash disable=SC2034
# What the other scripts share. They source this file and choose among its lists of packages.

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")

program_packages=(
  g++ cmake ninja-build pkg-config
  libglfw3-dev libimgui-dev libglm-dev python3-glad libgl-dev libgl1-mesa-dri
  ocl-icd-opencl-dev pocl-opencl-icd
  libcli11-dev libtomlplusplus-dev nlohmann-json3-dev libfmt-dev libpng-dev libstb-dev zlib1g-dev
  libzstd-dev libmd-dev ffmpeg zenity fonts-inter fonts-jetbrains-mono fonts-font-awesome
)
test_packages=(desktop-file-utils libgtest-dev libgmock-dev xvfb xauth xdotool xclip libx11-dev oclgrind golly locales)
packaging_packages=(dpkg-dev file)
lint_packages=(clang-format-19 clang-tidy-22 clang-22)

# Asks for root only when something is missing, so a machine that is already set up needs no password.
install_missing() {
  if ! command -v apt-get >/dev/null; then
    echo "This is not Debian or Ubuntu, so these packages are taken to be installed: $*"
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    if [[ $(dpkg-query -W -f '${db:Status-Abbrev}' "$package" 2>/dev/null) != *[ih]i\ * ]]; then
      missing+=("$package")
    fi
  done
  ((${#missing[@]} > 0)) || return 0

  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "Packages are missing and there is no sudo. As root, run: apt-get install ${missing[*]}"
      return 1
    fi
    as_root=(sudo)
  fi
  echo "Installing ${missing[*]}"
  # One unreachable repository fails the update, though the others may have all that is needed.
  "${as_root[@]}" apt-get update -qq || echo "Going on with the package lists at hand."
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends -o DPkg::Lock::Timeout=120 "${missing[@]}"
} >&2 </dev/null

# Configures build/ with a preset. Further arguments go to CMake.
# MYXO_UNITY=OFF compiles each file by itself, which is slower the first time and quicker after a small change.
configure() {
  (cd "$root" && cmake --log-level=WARNING "-DCMAKE_UNITY_BUILD=${MYXO_UNITY:-ON}" --preset "$@")
} >&2 </dev/null

# Standard input and output are left for the program, whose JSON may be going into a pipe.
build() {
  (cd "$root" && cmake --build --preset "$1" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}")
} >&2 </dev/null
