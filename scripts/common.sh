# What scripts/run, scripts/test, scripts/bench and .ci/run share. They source it, with bash.
set -euo pipefail

root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")

# Debian 12's names. Every script builds everything, so that they can share a build folder.
# Without dpkg-dev, meson installs into lib64, where Debian looks for nothing.
base_packages=(
   dpkg-dev gcc libc6-dev meson ninja-build pkgconf python3
   khronos-api libglvnd-dev libx11-dev libegl-mesa0 libgl1-mesa-dri libglx-mesa0 xvfb
   libdrm-dev libepoxy-dev libglfw3-dev libjansson-dev libpng-dev
)

is_installed() {
   [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null) == installed* ]]
}

# install_packages [PACKAGE...]: the base packages and these, where they are missing.
install_packages() {
   if ! command -v apt-get >/dev/null; then
      echo "Without apt-get, these are taken as installed: ${base_packages[*]} $*" >&2
      return
   fi
   local package missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
   for package in "${base_packages[@]}" "$@"; do
      is_installed "$package" || missing+=("$package")
   done
   ((${#missing[@]})) || return 0
   ((EUID == 0)) || apt=(sudo "${apt[@]}")
   echo "Installing ${missing[*]}" >&2
   "${apt[@]}" update >&2
   "${apt[@]}" install --no-install-recommends "${missing[@]}" >&2
}

# build_project FOLDER [OPTION...]: the options count when the folder is first set up.
build_project() {
   local folder=$1
   shift
   [[ -e $folder/build.ninja ]] || meson setup --auto-features=enabled "$@" "$folder" "$root" >&2
   ninja -C "$folder" --quiet >&2
}

# Starts Xvfb, until the script ends, if there is no display. Without -noreset, a client that
# connects just as the last one leaves is turned away.
provide_display() {
   [[ -z ${DISPLAY:-} ]] || return 0
   local number
   read -r number < <(exec Xvfb -displayfd 3 -noreset -nolisten tcp -screen 0 1280x1024x24 \
      3>&1 >/dev/null 2>&1) || { echo "Xvfb did not start" >&2 && exit 1; }
   xvfb_pid=$!
   trap 'kill "$xvfb_pid"' EXIT
   export DISPLAY=:$number
}

passed=0 failed=0

# tally COMMAND...: runs it, and adds the "N passed, N failed" that it ends with to the totals.
# A command without such a line counts as one test.
tally() {
   local log status=0 counts=(1 0)
   log=$(mktemp)
   "$@" | tee "$log" || status=$?
   if [[ $(tail -n 1 "$log") =~ ([0-9]+)\ passed,\ ([0-9]+)\ failed$ ]]; then
      counts=("${BASH_REMATCH[@]:1}")
      ((status == 0 || counts[1] > 0)) || counts[1]=1
   elif ((status != 0)); then
      echo "failed: $*"
      counts=(0 1)
   fi
   rm "$log"
   passed=$((passed + counts[0])) failed=$((failed + counts[1]))
}

finish_tally() {
   echo "$passed passed, $failed failed"
   exit $((failed > 0))
}
