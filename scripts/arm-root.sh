#!/usr/bin/env bash
# Unpacks Debian's JDK 25 for ARM and its libraries into FOLDER, for qemu to run. It installs nothing, and uses this machine's mirror.
set -euo pipefail
root=$(realpath -m "${1:?usage: arm-root.sh FOLDER}")
[ ! -e "$root/usr/lib/jvm" ] || exit 0
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir -p lists/partial "$root"
touch status

# shellcheck disable=SC2016 # apt fills this in.
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] ${mirror:?needs Debian, after apt-get update} trixie main" >sources.list
options=(-qq)
for option in Dir::Etc::sourcelist="$work/sources.list" Dir::Etc::sourceparts=- Dir::State::lists="$work/lists" \
  Dir::State::status="$work/status" Dir::Cache="$work" APT::Architecture{,s}=arm64 APT::Sandbox::User="$(id -un)"; do
  options+=(-o "$option")
done
apt-get "${options[@]}" update
apt-get "${options[@]}" download libc6 libgcc-s1 libstdc++6 zlib1g openjdk-25-jre-headless
for package in *.deb; do dpkg-deb --extract "$package" "$root"; done

# The JDK reaches its settings through absolute links, which must stay within the folder.
ln -sfn usr/lib "$root/lib"
find "$root" -lname '/*' | while read -r link; do ln -sfn "$root$(readlink "$link")" "$link"; done
