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
