# What tickweave's ./dev shares with that of a project which `./dev new` made.

# GCC 16 and CMake 4.4 are not among them, since Debian's own are older. CMake says if one is missing.
engine_packages=(ninja-build pkg-config libasio-dev libsfml-dev libexpected-dev libcli11-dev libhwy-dev
  libpng-dev libfreetype-dev nlohmann-json3-dev libpugixml-dev zlib1g-dev libzstd-dev libutfcpp-dev libxxhash-dev
  nettle-dev libx11-dev libgl1-mesa-dri libgl-dev libimgui-dev)
clang_packages=(clang-22 libclang-rt-22-dev)
live_packages=(clang-22 mold)
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}

# need PACKAGE...
need() {
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian or Ubuntu. Going on, in the hope that you have these under your system's names: $*" >&2
    return
  fi
  local missing=() package as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f='${db:Status-Status}\n' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing missing packages: ${missing[*]}" >&2
  if ((EUID != 0)); then
    command -v sudo >/dev/null || { echo "There is no sudo. As root, run: apt-get install ${missing[*]}" >&2; exit 1; }
    as_root=(sudo)
  fi
  "${as_root[@]}" apt-get update -qq >&2 || echo "Some package lists could not be updated; trying anyway." >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}
