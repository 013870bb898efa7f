# What tickweave's ./dev shares with that of a project which `./dev new` made.

engine_packages=(g++ cmake ninja-build pkg-config libasio-dev libsfml-dev libexpected-dev libcli11-dev libhwy-dev
  libpng-dev libfreetype-dev nlohmann-json3-dev libpugixml-dev zlib1g-dev libzstd-dev libutfcpp-dev libxxhash-dev
  nettle-dev libx11-dev libgl1-mesa-dri)
clang_packages=(clang-19 libclang-rt-19-dev)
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

# Installs Clang, unless the user chose a compiler or the default one has none of GCC 12's coroutine faults.
need_sound_compiler() {
  [[ -z ${CXX:-} ]] || return 0
  local sound=$'#if __clang_major__ < 16 && __GNUC__ < 13\n#error\n#endif'
  if command -v clang++-19 >/dev/null || ! c++ -E -x c++ - <<<"$sound" &>/dev/null; then need "${clang_packages[@]}"; fi
}
