# shellcheck shell=bash
# Sourced by the scripts that take something from a Debian release other than the host's. They define fail.

debian_mirror() {
  apt-get --print-uris update | sed -nE "s|^'(.*/debian(\.list)?)/dists/.*InRelease'.*|\1|p" | sed -n 1p
}

# private_apt DIR deb|deb-src SUITE ARGS... runs an apt-get that keeps all in DIR. Its package database is
# empty, so that it fetches every dependency.
private_apt() {
  local apt=$1 kind=$2 suite=$3 mirror=${DEBIAN_MIRROR:-$(debian_mirror)}
  shift 3
  [[ -n $mirror ]] || fail "apt knows no Debian mirror; set DEBIAN_MIRROR to the address of one"

  mkdir -p "$apt"/{lists,cache/archives}/partial
  : >"$apt/status"
  echo "$kind [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main" >"$apt/sources.list"
  # The host's hooks tend the host's lists and caches, which are not ours to touch.
  printf '#clear APT::Update::%s;\n' Pre-Invoke Post-Invoke Post-Invoke-Success >"$apt/no-hooks.conf"
  local options=(-qq -c "$apt/no-hooks.conf" -o APT::Sandbox::User="$(id -un)"
    -o Dir::Etc::sourcelist="$apt/sources.list" -o Dir::Etc::sourceparts=-
    -o Dir::State::lists="$apt/lists" -o Dir::State::status="$apt/status" -o Dir::Cache="$apt/cache")
  apt-get "${options[@]}" update
  apt-get "${options[@]}" "$@"
}
