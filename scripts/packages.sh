# shellcheck shell=bash
# Installs packages, for the other scripts.

as_root() {
  if [[ $EUID == 0 ]]; then "$@"; else sudo "$@"; fi
}

may_install() {
  [[ $EUID == 0 ]] || command -v sudo >/dev/null
}

apt_update() {
  [[ -n ${apt_is_updated:-} ]] || as_root apt-get update -qq || return 1
  apt_is_updated=yes
}

# Installs those of the packages that are missing.
apt_install() {
  local package missing=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  [[ ${#missing[@]} -gt 0 ]] || return 0
  echo "Installing ${missing[*]}"
  apt_update && as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null
}

# conda_create PREFIX PACKAGE...: fails if there is no conda client.
conda_create() {
  local client
  client=$(command -v micromamba || command -v mamba || command -v conda) || return 1
  "$client" create --yes --quiet --override-channels --channel conda-forge --prefix "$@" </dev/null
}

apt_boost() {
  local version
  version=$(apt-cache search --names-only '^libboost[0-9.]+-dev$' | sed -E 's/^libboost([0-9.]+)-dev .*/\1/' | sort -V | tail -n 1)
  [[ -n $version ]] && dpkg --compare-versions "$version" ge 1.81 && echo "$version"
}

installed_boost() {
  local number
  number=$(sed -n 's/^#define BOOST_VERSION //p' /usr/include/boost/version.hpp 2>/dev/null) || return 1
  ((number >= 108100)) && echo "1.$((number / 100 % 1000))"
}

# Prints the folder of libcpuid's source. Debian builds the library only for x86 Linux, and conda-forge not at all,
# so the other builds compile Debian's source package. It needs CMake.
fetch_libcpuid() {
  local cache=${XDG_CACHE_HOME:-$HOME/.cache}/buildcheck-build
  local url=https://deb.debian.org/debian/pool/main/libc/libcpuid/libcpuid_0.7.1+repack1.orig.tar.xz
  local sha256=0b4777fd4db6499505a5b1bc4d9e91d03296fdb8bb2fd11931a394e03f497280
  if [[ ! -d $cache/libcpuid-0.7.1 ]]; then
    mkdir -p "$cache/draft"
    if [[ -x /usr/lib/apt/apt-helper ]]; then
      # It knows apt's proxy, which serves plain HTTP.
      /usr/lib/apt/apt-helper -qq -o APT::Sandbox::User=root download-file "${url/https/http}" "$cache/draft/source.tar.xz" "SHA256:$sha256" >&2
    else
      echo "file(DOWNLOAD $url \"$cache/draft/source.tar.xz\" EXPECTED_HASH SHA256=$sha256)" >"$cache/draft/download.cmake"
      cmake -P "$cache/draft/download.cmake" >&2
    fi || return 1
    (cd "$cache/draft" && cmake -E tar xf source.tar.xz && mv libcpuid-0.7.1 ..) || return 1
    rm -r "$cache/draft"
  fi
  echo "$cache/libcpuid-0.7.1"
}
