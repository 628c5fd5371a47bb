# shellcheck shell=sh
# Finds the JDK that CellJ needs. Sourced by every script, and shipped beside bin/cellj.

jdk_version=25

# Succeeds if the folder holds a JDK that is new enough. It reads a file, since starting java to ask is slow.
is_suitable_jdk() {
  [ -x "$1/bin/javac" ] && [ -r "$1/release" ] || return 1
  jdk_major=$(sed -n 's/^JAVA_VERSION="\([0-9]*\).*/\1/p' "$1/release")
  [ "${jdk_major:-0}" -ge "$jdk_version" ]
}

# Exports the first of the folders that holds a suitable JDK as JAVA_HOME.
use_first_jdk() {
  for jdk_folder in "$@"; do
    if is_suitable_jdk "$jdk_folder"; then
      export JAVA_HOME="$jdk_folder"
      return 0
    fi
  done
  return 1
}

# Exports JAVA_HOME, or fails silently.
find_jdk() {
  use_first_jdk "${JAVA_HOME:-}" && return 0
  jdk_javac=$(readlink -f "$(command -v javac)" 2>/dev/null) || jdk_javac=
  use_first_jdk \
    "${jdk_javac%/bin/javac}" \
    /usr/lib/jvm/* \
    /Library/Java/JavaVirtualMachines/*/Contents/Home \
    "${HOME:-}"/Library/Java/JavaVirtualMachines/*/Contents/Home \
    /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home \
    /usr/local/opt/openjdk*/libexec/openjdk.jdk/Contents/Home \
    "${SDKMAN_DIR:-${HOME:-}/.sdkman}"/candidates/java/*
}

# Exports JAVA_HOME, or says how to get a JDK and exits.
require_jdk() {
  find_jdk && return 0
  cat >&2 <<END
error: CellJ needs JDK $jdk_version or later, and found none. Set JAVA_HOME to one, or install one:
  Debian, Ubuntu   sudo apt install openjdk-$jdk_version-jdk-headless
  macOS            brew install --cask temurin@$jdk_version
  anywhere         https://adoptium.net, or with SDKMAN: sdk install java $jdk_version-tem
END
  exit 1
}
