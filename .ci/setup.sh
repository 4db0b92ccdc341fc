# shellcheck shell=bash
# SPDX-License-Identifier: LGPL-2.1-or-later
# The set-up that examples/demo, tests/run and .ci/run share.

source_dir=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

fail() {
  printf '%s: %s\n' "${0##*/}" "$1" >&2
  exit 1
}

# Prints the comment that opens the running script.
print_help() {
  sed -n '1,2d; /^#/!q; s/^# \?//p' "$0"
}

# install_packages JOB: what packages.txt lists for the job, if any of it is missing.
install_packages() {
  local package missing=() as_root=()

  if ! command -v apt-get >/dev/null; then
    echo "Not Debian or Ubuntu: relying on the equivalents of .ci/packages.txt." >&2
    return
  fi
  while read -r package; do
    dpkg-query --show --showformat '${db:Status-Status}\n' "$package" 2>/dev/null |
      grep -x installed >/dev/null || missing+=("$package")
  done < <(awk -v job="$1" '/^[a-z]/ {
      if (reached && $1 != job) exit
      reached = $1 == job
      for (i = 2; i <= NF; i++) print $i
    }' "$source_dir/.ci/packages.txt")
  ((${#missing[@]})) || return 0

  if ((EUID != 0)); then
    command -v sudo >/dev/null || fail "there is no sudo; as root, run: apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  echo "Installing ${missing[*]}"
  # One unreachable source fails the update, though the packages may well come from another.
  "${as_root[@]}" apt-get -qq update || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300 \
    install --yes --no-install-recommends "${missing[@]}" || fail "could not install ${missing[*]}"
}

# build FOLDER [MESON OPTION...]
build() {
  local folder=$1

  shift
  [[ ! -f $folder/build.ninja ]] || set -- --reconfigure "$@"
  meson setup "$@" "$folder" "$source_dir" && meson compile -C "$folder"
}
