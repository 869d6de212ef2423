# shellcheck shell=bash
# Sourced by the other scripts: moves to the repository's root, and finds or installs engines and tools.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

tools=${XDG_CACHE_HOME:-$HOME/.cache}/gdgate-tools
export PATH=$PATH:$tools/bin

say() { echo "${0##*/}: $*" >&2; }
have() { command -v "$1" >/dev/null; }

fail() {
  say "$@"
  exit 1
}

# need_packages COMMAND_OR_FILE[:DEBIAN_PACKAGE]... installs the system packages whose command or file is missing.
need_packages() {
  local entry missing=() sudo=()
  for entry; do have "${entry%%:*}" || [[ $entry == /* && -e ${entry%%:*} ]] || missing+=("${entry#*:}"); done
  [[ ${#missing[@]} -gt 0 ]] || return 0

  have apt-get || fail "install these with your package manager, then run this again: ${missing[*]}"
  local by_hand="as root, run 'apt-get update && apt-get install ${missing[*]}', then run this again"
  if [[ $(id -u) != 0 ]]; then
    have sudo || fail "$by_hand"
    sudo=(sudo)
  fi
  say "installing ${missing[*]}"
  local apt=("${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
  { "${apt[@]}" update && "${apt[@]}" install -y --no-install-recommends "${missing[@]}"; } >/dev/null || fail "$by_hand"
}

# need_tool COMMAND VERSION GO_PACKAGE installs a Go program that Debian lacks into our cache folder.
need_tool() {
  local name=$1 version=$2 package=$3
  have "$name" && return
  say "installing $name $version into $tools"
  mkdir -p "$tools/bin"
  # A built package takes seconds; the larger tools take minutes to compile.
  if have micromamba && micromamba create -q -y -p "$tools/$name" -c conda-forge "$name=$version" >&2; then
    ln -sf "$tools/$name/bin/$name" "$tools/bin/$name"
  else
    GOBIN=$tools/bin go install "$package@v$version"
  fi
}

is_godot() { [[ $("$2" --version 2>/dev/null </dev/null | tail -n 1 || true) == "$1".* ]]; }

debian_builds_fit() {
  [[ $(uname -m) == x86_64 ]] && have apt-get && { [[ -n ${DEBIAN_MIRROR:-} ]] || grep -qsx ID=debian /etc/os-release; }
}

# find_godot MAJOR VARIABLE OFFICIAL_VERSION COMMAND... prints the engine that VARIABLE names,
# else one on PATH, else Debian's, else an official build.
find_godot() {
  local major=$1 variable=$2 official=$3 name
  shift 3
  if [[ -n ${!variable:-} ]]; then
    is_godot "$major" "${!variable}" || fail "$variable=${!variable} is not a working Godot $major; correct or unset it"
    command -v "${!variable}"
    return
  fi
  for name; do
    if have "$name" && is_godot "$major" "$name"; then
      command -v "$name"
      return
    fi
  done
  if debian_builds_fit; then
    scripts/get-godot "$major" && return
  else
    go run . engine install "$official" && return
  fi
  fail "could not get Godot $major; download it from https://godotengine.org/download/archive/ and set $variable to its executable"
}

need_godot4() {
  GODOT=${GODOT:-${GODOT_BIN:-}}
  GODOT=$(find_godot 4 GODOT 4.6.3 godot godot4)
  export GODOT
}

need_godot3() {
  GODOT3=$(find_godot 3 GODOT3 3.6 godot3-server godot3)
  export GODOT3
}

# Without -short, tests fail rather than skip, so everything that they drive must be there.
need_test_tools() {
  need_packages git git-lfs pre-commit zsh fish
  if [[ $(uname -s) == Linux ]]; then
    # The race detector needs a C compiler and the C library's headers.
    need_packages gcc:build-essential xvfb-run:xvfb xauth xdotool chromium
  fi
  need_tool actionlint 1.7.12 github.com/rhysd/actionlint/cmd/actionlint
  need_tool lefthook 2.1.4 github.com/evilmartians/lefthook/v2
  if have apt-get; then
    scripts/get-genhtml >/dev/null
    PATH=$tools/lcov/bin:$PATH # before the system's, which may be too old
  else
    need_packages genhtml:lcov
  fi
  need_godot4
  need_godot3
}

# Go deletes files with a call that Wine 8 lacks. wine_overlay prints an overlay that has it take the way that it has for FAT drives.
wine_overlay() {
  mkdir -p "$tools"
  printf 'package windows\n\nfunc init() { TestDeleteatFallback = true }\n' >"$tools/wine.go"
  printf '{"Replace": {"%s": "%s"}}\n' "$(go env GOROOT)/src/internal/syscall/windows/wine.go" "$tools/wine.go" >"$tools/wine.json"
  echo "$tools/wine.json"
}

have go || fail "Go is not on PATH; install it from https://go.dev/dl/"

# With the flags of a release, the linters, the builds and the tests share their compiled packages.
GOFLAGS="$(go env GOFLAGS) -trimpath"
export GOFLAGS CGO_ENABLED=0
